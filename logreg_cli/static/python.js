// A page's line to Python: `post(message, buffers)` and `end()`, with replies to `receive`.
// runner.py lists the messages. This adds "loading", "fetching" and "failed".

const MEMORY_FOR_TWO = 4; // GB

// Each lesson gets a new Python, so nothing of the last one can linger. To spare it the wait,
// that Python is started while the lesson before it is idle.
let spare = null;

function startWorker(settings) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.postMessage([{ type: "start", ...settings, folder: new URL("python/", location).href }]);
  return worker;
}

function listen(worker, receive) {
  worker.onmessage = ({ data }) => receive(...data);
  worker.onerror = ({ message }) => receive({ type: "failed", reason: message ?? "Its script could not be fetched." });
}

export function prepareNextPython({ isLocal, start }) {
  if (isLocal || spare || navigator.deviceMemory < MEMORY_FOR_TWO) return;
  const mine = (spare = { worker: startWorker(start), settings: JSON.stringify(start) });
  mine.worker.postMessage([{ type: "warm" }]);
  listen(mine.worker, ({ type }) => {
    if (type === "failed") mine.settings = null;
    if (type === "warm") document.documentElement.dataset.next = "ready";
  });
}

function inBrowser({ start, pack }, receive) {
  const fits = spare?.settings === JSON.stringify(start);
  if (!fits) spare?.worker.terminate();
  const worker = fits ? spare.worker : startWorker(start);
  spare = null;
  delete document.documentElement.dataset.next;
  listen(worker, receive);
  worker.postMessage([{ type: "lesson", pack }]);
  return { post: (message, buffers) => worker.postMessage([message, buffers]), end: () => worker.terminate() };
}

// ../python/worker.py has the form of a message.
function onThisMachine(receive) {
  const socket = new WebSocket(`ws://${location.host}/_python`);
  const post = (message, buffers = []) => socket.send(JSON.stringify([message, ...buffers.map((b) => b.toBase64())]));
  const reason = "If the command has ended, run it again, and open the address that it prints.";
  socket.onopen = () => post({ type: "lesson" });
  socket.onmessage = ({ data }) => {
    const [message, ...buffers] = JSON.parse(data);
    receive(message, buffers.map((text) => Uint8Array.fromBase64(text)));
  };
  socket.onclose = () => receive({ type: "failed", reason });
  return { post, end: () => socket.close() };
}

// Its first "idle" says that it is ready.
export function startPython(settings, receive) {
  return settings.isLocal ? onThisMachine(receive) : inBrowser(settings, receive);
}
