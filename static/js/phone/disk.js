// Keeps the database's file in IndexedDB. Python works on it in memory, and `save` then writes the
// blocks that changed in one transaction, so the disk always holds the end of some request.

const NAME = "phone";
const STORE = "blocks";
const BLOCK = 32768;
const HEAD = "head";

export class Overtaken extends Error {}

const done = (request) => new Promise((resolve, reject) => {
  request.onsuccess = request.oncomplete = () => resolve(request.result);
  request.onerror = request.onabort = ({ target }) => reject(target.error ?? new Overtaken());
});

async function open() {
  const opening = indexedDB.open(NAME);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const database = await done(opening);
  database.onversionchange = () => database.close();
  return database;
}

export const wipe = () => done(indexedDB.deleteDatabase(NAME));

export async function read() {
  const database = await open();
  const store = database.transaction(STORE).objectStore(STORE);
  const [head, blocks] = await Promise.all([store.get(HEAD), store.getAll(IDBKeyRange.bound(0, Infinity))].map(done));
  const bytes = new Uint8Array(head?.size ?? 0);
  blocks.forEach((block, number) => bytes.set(block.subarray(0, bytes.length - number * BLOCK), number * BLOCK));
  return { database, head, bytes };
}

// Gives the function that saves the file, with some notes beside it.
export function attach({ FS, database: path }, { database, head, bytes }) {
  FS.writeFile(path, bytes, { canOwn: true });
  const file = FS.lookupPath(path).node;
  const usual = file.stream_ops;
  const changed = new Set();
  let version = head?.version;

  file.stream_ops = {
    ...usual,
    write(stream, buffer, offset, length, position) {
      const first = Math.floor(Math.min(position, file.usedBytes) / BLOCK);
      for (let number = first; number * BLOCK < position + length; number++) changed.add(number);
      return usual.write(stream, buffer, offset, length, position);
    },
  };

  return async function save(notes) {
    if (!changed.size) return false;
    const transaction = database.transaction(STORE, "readwrite", { durability: "strict" });
    const store = transaction.objectStore(STORE);
    const [size, next] = [file.usedBytes, crypto.randomUUID()];
    // If the browser has emptied the store, or another worker has written to it, these blocks fit nothing.
    store.get(HEAD).onsuccess = ({ target }) => {
      if (target.result?.version !== version) return transaction.abort();
      for (const number of changed) store.put(file.contents.slice(number * BLOCK, Math.min(size, (number + 1) * BLOCK)), number);
      store.delete(IDBKeyRange.bound(Math.ceil(size / BLOCK), Infinity));
      store.put({ version: next, size, ...notes }, HEAD);
    };
    await done(transaction);
    changed.clear();
    version = next;
    return true;
  };
}
