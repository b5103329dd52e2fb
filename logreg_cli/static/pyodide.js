// Starts Pyodide, for a page's worker and for the rehearsal. ../export/packs.py describes its files.

import { unzipSync } from "./vendor/unzip.js";

const INDEX = "/archives.json";
const STDLIB = "/lib/python3.14";

// Python's files. Those of the archives are there by name, and are filled when one is opened.
class Disk {
  #folders = new Map();
  #empty = new Map();

  constructor(FS, fetchArchive) {
    Object.assign(this, { FS, fetchArchive });
  }

  list(archive, { root, files }) {
    let operations;
    for (const name of files) {
      const node = this.#create(root + name);
      operations ??= { ...node.stream_ops, open: () => this.#fill(archive, root) };
      this.#empty.set(root + name, { node, operations: node.stream_ops });
      node.stream_ops = operations;
    }
  }

  add(files) {
    for (const [path, bytes] of files) {
      // Bytecode beside its source would be ignored.
      const source = path.endsWith(".pyc") && path.slice(0, -1);
      if (this.#empty.delete(source)) this.FS.unlink(source);
      this.#write(path, bytes);
    }
  }

  #fill(archive, root) {
    let bytes;
    try {
      bytes = this.fetchArchive(archive);
    } catch {
      throw new this.FS.ErrnoError(38); // Python raises "OSError: Network is down".
    }
    const files = unzipSync(bytes, { filter: ({ name }) => this.#empty.has(root + name) });
    for (const name in files) this.#write(root + name, files[name]);
  }

  #write(path, bytes) {
    const waiting = this.#empty.get(path);
    if (waiting) waiting.node.stream_ops = waiting.operations;
    else this.#folder(path);
    this.#empty.delete(path);
    this.FS.writeFile(path, bytes, { canOwn: true });
  }

  #create(path) {
    const folder = this.#folder(path);
    return folder.node_ops.mknod(folder, path.slice(path.lastIndexOf("/") + 1), 0o100644, 0);
  }

  #folder(path) {
    const name = path.slice(0, path.lastIndexOf("/")) || "/";
    if (!this.#folders.has(name)) {
      this.FS.mkdirTree(name);
      this.#folders.set(name, this.FS.lookupPath(name).node);
    }
    return this.#folders.get(name);
  }
}

// `firstFiles` and each of `laterFiles` is a map from paths to bytes, or a promise of one. The
// first has what Python needs to start, and the index of the archives.
// `fetchArchive(name)` returns bytes. It cannot be async, since Python waits for it.
export async function startPython(loadPyodide, settings) {
  const { firstFiles, laterFiles, fetchArchive, lock, optimized, onDisk, ...addresses } = settings;
  const env = { PYTHONPATH: STDLIB, PYTHONDONTWRITEBYTECODE: "1", MPLCONFIGDIR: "/matplotlib" };
  // The packs' bytecode has no docstrings, and what is compiled later must agree with it.
  if (optimized) env.PYTHONOPTIMIZE = "2";

  let disk, packages;
  const pyodide = await loadPyodide({
    ...addresses,
    env,
    lockFileContents: lock,
    packageBaseUrl: addresses.indexURL,
    async fsInit(FS) {
      const files = await firstFiles;
      const index = JSON.parse(new TextDecoder().decode(files.get(INDEX)));
      const [stdlib, ...others] = Object.entries(index);
      packages = others;
      disk = new Disk(FS, fetchArchive);
      disk.list(...stdlib);
      disk.add(files);
      onDisk?.(FS);
    },
  });
  // Only now, since Pyodide opens a file of each package that it finds when it starts.
  for (const archive of packages) disk.list(...archive);
  const addFiles = (files) => {
    disk.add(files);
    pyodide.pyimport("importlib").invalidate_caches();
  };
  addFiles(new Map((await Promise.all(laterFiles)).flatMap((files) => [...files])));
  return { pyodide, addFiles };
}

// Returns the function that takes the page's messages. Python's go to `post(message, buffers)`.
export function startRunner(pyodide, post) {
  const connect = pyodide.pyimport("logreg_cli.python.bridge").connect;
  const handle = connect((json, buffers) => post(JSON.parse(json), buffers));
  return (message, buffers = []) => handle(JSON.stringify(message), buffers);
}
