// Runs cells in Pyodide as a page would, and reports which files they open. packs.py calls it.
// Those files are kept under FOLDER/kept, source as bytecode, and later rehearsals start from them.

import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { startPython, startRunner } from "../static/pyodide.js";

const PREPARE = `
import importlib.util, py_compile

def to_ship(path):
    """Source becomes bytecode. Only the library keeps its source too, and its docstrings."""
    mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
    if "/logreg_lib/" in path and path.endswith(".pyc"):
        return [path, importlib.util.source_from_cache(path)]
    if "/logreg_lib/" in path and path.endswith(".py"):
        return [path, py_compile.compile(path, importlib.util.cache_from_source(path), None, True, 0, mode)]
    if path.endswith(".py"):
        return [py_compile.compile(path, path + "c", None, True, 2, mode)]
    return [path]

to_ship
`;

const folder = process.argv[2];
const kept = path.join(folder, "kept");
const read = (...parts) => new Uint8Array(fs.readFileSync(path.join(...parts)));
const { lock, cells } = JSON.parse(fs.readFileSync(0, "utf8"));
const { loadPyodide } = await import(pathToFileURL(path.join(folder, "pyodide.mjs")));

const earlier = new Map([["/archives.json", read(folder, "archives.json")]]);
fs.mkdirSync(kept, { recursive: true });
for (const name of fs.readdirSync(kept, { recursive: true })) {
  const isFile = fs.statSync(path.join(kept, name)).isFile();
  if (isFile) earlier.set(`/${name.replaceAll(path.sep, "/")}`, read(kept, name));
}
fs.writeFileSync(path.join(folder, "empty.zip"), "");

const isPackage = ([file]) => file.includes("/site-packages/");
const opened = new Set();
const errors = [];
const { pyodide } = await startPython(loadPyodide, {
  indexURL: folder,
  stdLibURL: path.join(folder, "empty.zip"),
  lock,
  optimized: true,
  firstFiles: new Map([...earlier].filter((entry) => !isPackage(entry))),
  laterFiles: [new Map([...earlier].filter(isPackage))],
  fetchArchive: (name) => read(folder, name),
  onDisk(FS) {
    const open = FS.open;
    FS.open = (...given) => {
      const stream = open(...given);
      const isUsed = stream.isRead || stream.path.startsWith("/matplotlib/");
      if (isUsed && FS.isFile(stream.node.mode)) opened.add(stream.path);
      return stream;
    };
  },
});
const handle = startRunner(pyodide, (message) => {
  if (message.style === "error") errors.push([message.cell, message.text]);
});
for (const [cell, source] of cells) handle({ type: "run", cell, source });

const { FS } = pyodide;
const wanted = [...opened].filter((file) => /^\/(lib\/python3\.\d+|matplotlib)\//.test(file) && FS.analyzePath(file).exists);
const toShip = pyodide.runPython(PREPARE);
const shipped = wanted.flatMap((file) => [...toShip(file)]);
for (const file of shipped.filter((file) => !earlier.has(file))) {
  fs.mkdirSync(path.dirname(path.join(kept, file)), { recursive: true });
  fs.writeFileSync(path.join(kept, file), FS.readFile(file));
}
fs.writeFileSync(path.join(folder, "report.json"), JSON.stringify({ opened: shipped, errors }));
