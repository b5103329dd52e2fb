// The page's line to its own Python process. ../parcels.py has the form of a message.

import { Outputs } from "../../pages/static/outputs.js";

const SLOW_MS = 8000; // before the footer names the cell that Python is busy with

function pack(message, buffers) {
  const pieces = [new TextEncoder().encode(JSON.stringify(message)), ...buffers];
  const parcel = new Uint8Array(pieces.reduce((sum, piece) => sum + 4 + piece.byteLength, 0));
  let at = 0;
  for (const piece of pieces) {
    new DataView(parcel.buffer).setUint32(at, piece.byteLength);
    parcel.set(new Uint8Array(piece), at + 4);
    at += 4 + piece.byteLength;
  }
  return parcel;
}

function unpack(parcel) {
  const pieces = [];
  for (let at = 0; at < parcel.byteLength; at += 4 + pieces.at(-1).length) {
    pieces.push(new Uint8Array(parcel, at + 4, new DataView(parcel).getUint32(at)));
  }
  return [JSON.parse(new TextDecoder().decode(pieces[0])), pieces.slice(1)];
}

const named = (cell) => `“${cell.source.trim().split("\n")[0].slice(0, 40)}”`;

// Starts a Python and runs the cells in it. Returns the function that ends it.
// `onState(state, text)` hears "starting", "slow", "ready", "failed" or "stopped".
export function startPython(cells, { outputsOf, onOutput, onState }) {
  const socket = new WebSocket(`ws://${location.host}/_python`);
  socket.binaryType = "arraybuffer";
  const post = (message, buffers = []) => socket.send(pack(message, buffers));
  const outputs = new Outputs(post, outputsOf);
  const waiting = [...cells];
  let running = null;
  let failure = "";
  let timer = 0;

  // One at a time, so that the first sliders answer while later cells still wait.
  function runNext() {
    clearTimeout(timer);
    running = waiting.shift();
    if (!running) return onState(failure ? "failed" : "ready", failure);
    post({ type: "run", cell: running.id, source: running.source });
    onState("starting", "Starting Python…");
    timer = setTimeout(() => onState("slow", `Python is still running ${named(running)}.`), SLOW_MS);
  }

  function stop() {
    clearTimeout(timer);
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    outputs.disconnect();
  }

  socket.onopen = runNext;
  socket.onmessage = async ({ data }) => {
    const [message, buffers] = unpack(data);
    if (message.style === "error") {
      failure ||= `${message.text.split("\n").at(-1)}, in ${named(running)}`;
    }
    await outputs.receive(message, buffers);
    if (message.cell) onOutput(message.cell);
    if (message.type === "done" && socket.onmessage) runNext();
  };
  socket.onclose = () => {
    stop();
    const where = running ? ` in ${named(running)}` : "";
    onState("stopped", `Python has stopped${where}. If the command has ended, run it again.`);
  };
  onState("starting", "Starting Python…");
  return stop;
}
