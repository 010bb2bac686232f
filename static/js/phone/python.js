// Starts Python from a release's stored files: slowly once, and from its saved memory ever after.

export class Missing extends Error {}

export const CACHE = "phone";
const RUNTIME = "/python/";
const EMPTY_ZIP = Uint8Array.of(80, 75, 5, 6, ...Array(18).fill(0));
const SETTINGS = {
  CHAHARBARG_DATA: "/data",
  DJANGO_SETTINGS_MODULE: "tutorial.phone.settings",
  // To Django, Pyodide's event loop looks like an asynchronous server.
  DJANGO_ALLOW_ASYNC_UNSAFE: "1",
  PYTHONDONTWRITEBYTECODE: "1",
};
const PART = 1 << 20;
const FIRST_LINES = "import django; django.setup()";
const HOST = "from tutorial.phone.host import Host; host = Host()";

export const ownAddress = (release, name) => `/phone/${release.id}/${name}`;
const pause = () => new Promise((resolve) => setTimeout(resolve));

export async function stored(address) {
  const response = await caches.match(address, { cacheName: CACHE, ignoreVary: true });
  if (!response) throw new Missing(address);
  return response;
}

const blobAt = async (address) => (await stored(address)).blob();
const joined = async (pieces, type) => new Blob(await Promise.all(pieces.map(blobAt)), { type });
const bytesOf = async (blob) => new Uint8Array(await blob.arrayBuffer());

// A layer is a line of JSON that gives each file's path and length, and then the files.
function mount(FS, layer) {
  let start = layer.indexOf(10) + 1;
  const index = JSON.parse(new TextDecoder().decode(layer.subarray(0, start)));
  const folders = new Map();
  for (const [path, length] of index) {
    const cut = path.lastIndexOf("/");
    const folder = path.slice(0, cut);
    if (!folders.has(folder)) {
      FS.mkdirTree(folder);
      folders.set(folder, FS.lookupPath(folder).node);
    }
    const file = FS.filesystems.MEMFS.createNode(folders.get(folder), path.slice(cut + 1), 0o100644, 0);
    Object.assign(file, { contents: layer.subarray(start, (start += length)), usedBytes: length });
  }
  return index.map(([path]) => path);
}

function packed(FS, paths) {
  const files = paths.map((path) => FS.readFile(path));
  return new Blob([JSON.stringify(paths.map((path, place) => [path, files[place].length])), "\n", ...files]);
}

// Through one small buffer where the browser allows that, or it would leave as much garbage again.
async function copyInto(heap, blob) {
  const stream = blob.stream();
  let reader;
  try {
    reader = stream.getReader({ mode: "byob" });
  } catch {
    reader = stream.getReader();
  }
  let part = { value: new Uint8Array(PART) };
  for (let place = 0; !(part = await reader.read(new Uint8Array(part.value.buffer))).done; place += part.value.length) {
    heap.set(part.value, place);
  }
}

// Pyodide's snapshots are private to it, and are used as the pinned version has them.
async function load(release, { loadPyodide, createModule }, inPieces, memory) {
  const [program, ...layers] = await Promise.all([
    joined(release.layers.wasm, "application/wasm"),
    ...inPieces.map(async (pieces) => bytesOf(await joined(pieces))),
  ]);
  const heapAt = memory && new Uint32Array(await memory.slice(0, 8).arrayBuffer())[1];
  let paths;

  async function createPyodideModule(settings) {
    // A snapshot cannot hold NumPy's libraries. Linked before anything else, they land in the same place.
    settings.onRuntimeInitialized = function () {
      for (const path of paths.filter((each) => each.endsWith(".so"))) this.loadDynamicLibrary(path, { nodelete: true });
    };
    const module = await createModule(settings);
    if (memory) {
      module.growMemory(memory.size - heapAt);
      await copyInto(module.HEAPU8, memory.slice(heapAt));
    }
    return module;
  }

  // Pyodide fetches two files, and a worker's own requests do not pass through it.
  const { fetch } = self;
  const own = { [`${RUNTIME}pyodide.asm.wasm`]: program, [`${RUNTIME}python_stdlib.zip`]: EMPTY_ZIP };
  self.fetch = async (request, ...rest) => {
    const file = own[new URL(request.url ?? request, location.href).pathname];
    return file ? new Response(file) : fetch(request, ...rest);
  };
  try {
    const pyodide = await loadPyodide({
      indexURL: RUNTIME,
      lockFileContents: release.lock,
      env: { ...SETTINGS, PYTHONPATH: release.standardLibrary },
      createPyodideModule,
      fsInit(FS) {
        paths = layers.flatMap((layer) => mount(FS, layer));
        FS.mkdir(SETTINGS.CHAHARBARG_DATA);
      },
      ...(memory ? { _loadSnapshot: await bytesOf(memory.slice(0, heapAt)) } : { _makeSnapshot: true }),
    });
    return { pyodide, paths };
  } finally {
    self.fetch = fetch;
  }
}

function siteIn(pyodide) {
  const host = pyodide.globals.get("host");
  return {
    FS: pyodide.FS,
    database: `${SETTINGS.CHAHARBARG_DATA}/site.sqlite3`,
    call(name, values, body) {
      const returned = host.call(name, JSON.stringify(values), body);
      const [result, content] = returned.toJs();
      returned.destroy(); // eslint-disable-line no-restricted-syntax -- Pyodide's, not a browser's
      return [JSON.parse(result), content];
    },
  };
}

// Pyodide would copy all of the memory after its header. This streams only the part that is in use.
function snapshotOf(pyodide) {
  const module = pyodide._module;
  const { HEAP8: heap } = module;
  module.HEAP8 = new Int8Array();
  const header = pyodide.makeMemorySnapshot();
  module.HEAP8 = heap;
  const used = module.HEAPU8.subarray(0, module._sbrk(0));
  let place = 0;
  return new ReadableStream({
    start: (stream) => stream.enqueue(header),
    pull: (stream) => (place < used.length ? stream.enqueue(used.slice(place, (place += PART))) : stream.close()),
  });
}

// Gives the site, and has `keep` store what `resume` needs: its memory, and the files that it may still read.
export async function prepare(release, runtime, onStep, keep) {
  const { wasm, ...layers } = release.layers;
  const { pyodide, paths } = await load(release, runtime, Object.values(layers));
  for (const lines of [FIRST_LINES, HOST, `steps = host.prepare(${JSON.stringify(location.origin)})`]) {
    await pause();
    pyodide.runPython(lines);
  }
  while (!pyodide.runPython("next(steps, True)")) await pause().then(onStep);
  await keep("memory", snapshotOf(pyodide));
  const site = siteIn(pyodide);
  const spent = new Set(site.call("spent_files", [])[0]);
  await keep("files", packed(pyodide.FS, paths.filter((path) => !spent.has(path) && !path.startsWith("/licences/"))));
  return site;
}

export async function resume(release, runtime) {
  const memory = await blobAt(ownAddress(release, "memory"));
  return siteIn((await load(release, runtime, [[ownAddress(release, "files")]], memory)).pyodide);
}
