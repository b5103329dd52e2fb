// The page's Python. Its first message says how to start, and it answers each one with "idle".

import { startPython, startRunner } from "./python.mjs";

const post = (message, buffers = []) => postMessage([message, buffers], buffers.map((b) => b.buffer));

async function fetched(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url.pathname} gave status ${response.status}.`);
  return response;
}

async function fetchPack(url) {
  const unzipped = (await fetched(url)).body.pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(unzipped).arrayBuffer());
  let end = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return new Map(Object.entries(sizes).map(([path, size]) => [path, bytes.subarray(end, (end += size))]));
}

function fetchAndWait(url, name) {
  post({ type: "fetching", name: name.split(/[-.]/)[0] });
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } finally {
    post({ type: "fetching", name: "" });
  }
  if (request.status !== 200) throw new Error(`${url.pathname} gave status ${request.status}.`);
  return new Uint8Array(request.response);
}

async function start({ folder, packs, archives, lock }) {
  const at = (name) => new URL(name, folder);
  const whole = new Map();
  const fetchWhole = async (name) => whole.set(name, new Uint8Array(await (await fetched(at(name))).arrayBuffer()));

  // All of these arrive side by side, and Python starts while the later packs are on their way.
  const [firstPack, ...laterFiles] = packs.map((name) => fetchPack(at(name)));
  const firstFiles = Promise.all([firstPack, ...archives.map(fetchWhole)]).then(([files]) => files);
  const engine = import(at("pyodide.asm.mjs"));
  const started = import(at("pyodide.mjs")).then(({ loadPyodide }) =>
    startPython(loadPyodide, {
      indexURL: folder,
      stdLibURL: "data:,",
      firstFiles,
      laterFiles,
      fetchArchive: (name) => whole.get(name) ?? fetchAndWait(at(name), name),
      lock,
      optimized: !archives.length,
    }),
  );
  const steps = [started, engine, firstFiles, ...laterFiles];
  let finished = 0;
  const report = () => post({ type: "loading", share: ++finished / steps.length });
  await Promise.all(steps.map((step) => step.then(report)));
  return started;
}

// Pyodide only warns when its WebAssembly cannot be loaded, and then waits forever.
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = (...given) => instantiate(...given).catch(fail);

function fail(problem) {
  post({ type: "failed", reason: String(problem?.message ?? problem).trim().split("\n").at(-1) });
  close();
}

let pyodide, handle;
let queue = Promise.resolve();

async function receive([message, buffers]) {
  if (message.type === "start") {
    pyodide = await start(message);
    handle = startRunner(pyodide, post);
  } else {
    if (message.requested) await loadImports(message.source);
    handle(message, buffers);
  }
  post({ type: "idle" });
}

// A package that fails to load is reported by the cell's own import.
async function loadImports(source) {
  const messageCallback = (text) => {
    if (text.startsWith("Loading ")) post({ type: "fetching", name: text.slice("Loading ".length) });
  };
  await pyodide.loadPackagesFromImports(source, { messageCallback }).catch(console.warn);
  post({ type: "fetching", name: "" });
}

onmessage = ({ data }) => (queue = queue.then(() => receive(data)).catch(fail));
