// Python in the browser. python.js tells it how to start, and which lesson it is to run.

import { startPython, startRunner } from "./pyodide.js";

let folder;
const at = (name) => new URL(name, folder);
const post = (message, buffers = []) => postMessage([message, buffers], buffers.map((b) => b.buffer));

async function fetched(url) {
  const response = await fetch(url);
  const advice = "If the course has just been updated, reload the page. Your work is kept.";
  if (!response.ok) throw new Error(`${url.pathname} gave status ${response.status}. ${advice}`);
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

async function start({ packs, archives, lock }) {
  const whole = new Map();
  const fetchWhole = async (name) => whole.set(name, new Uint8Array(await (await fetched(at(name))).arrayBuffer()));

  // All of these arrive side by side, and Python starts while the later packs are on their way.
  const [firstPack, ...laterFiles] = packs.map((name) => fetchPack(at(name)));
  const firstFiles = Promise.all([firstPack, ...archives.map(fetchWhole)]).then(([files]) => files);
  const engine = Promise.all([import(at("pyodide.js")), import(at("pyodide.asm.js"))]);
  const started = engine.then(([{ loadPyodide }, { default: createPyodideModule }]) =>
    startPython(loadPyodide, {
      createPyodideModule,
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

let pyodide, addFiles, handle;
let queue = Promise.resolve();

async function receive(message, buffers) {
  if (message.type === "start") {
    ({ pyodide, addFiles } = await start(message));
    handle = startRunner(pyodide, post);
  } else if (message.type === "warm") {
    pyodide.pyimport("logreg_cli.python.bridge").warm_up();
    post({ type: "warm" });
  } else if (message.type === "lesson") {
    if (message.pack) addFiles(await message.files);
    handle({ type: "lesson" });
  } else {
    if (message.requested) await loadImports(message.source);
    handle(message, buffers);
  }
}

// A package that fails to load is reported by the cell's own import.
async function loadImports(source) {
  const messageCallback = (text) => {
    if (text.startsWith("Loading ")) post({ type: "fetching", name: text.slice("Loading ".length) });
  };
  await pyodide.loadPackagesFromImports(source, { messageCallback }).catch(console.warn);
  post({ type: "fetching", name: "" });
}

onmessage = ({ data: [message, buffers] }) => {
  folder ??= message.folder;
  if (message.pack) message.files = fetchPack(at(message.pack)); // while Python is starting
  queue = queue.then(() => receive(message, buffers)).catch(fail);
};
