// The browser's copy of a reader's work, in IndexedDB, which has room for photographs.
//
// Format 2: the database `lclib:2:SCOPE` has one store, `work`, of `{key, value, stamp}`; work.js
// lists the keys. Format 1 was in localStorage, under keys that begin with `lclib:1:FORMER:`.

const FORMER_KINDS = /^(answer|cell|quiz|writing):/; // the playground keeps other kinds there

const finished = (request, event = "onsuccess") =>
  new Promise((resolve, reject) => {
    request[event] = () => resolve(request.result);
    request.onerror = request.onabort = ({ target }) =>
      reject(target.error ?? new Error("The browser gave no reason."));
  });

/** `heard(entries)` is told what other tabs write, and `heard(null)` that the storage was cleared. */
export function openStorage({ scope, former }, heard) {
  const name = `lclib:2:${scope}`, prefix = `lclib:1:${former}:`;
  const channel = new BroadcastChannel(name);
  channel.onmessage = ({ data }) => heard(data);
  let database = null;

  async function open() {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => request.result.createObjectStore("work", { keyPath: "key" });
    const opened = await finished(request);
    opened.onclose = opened.onversionchange = () => {
      opened.close();
      database = null;
      heard(null);
    };
    return opened;
  }

  /** A connection that has failed may stay broken, so the next use makes a new one. */
  async function using(mode, use) {
    try {
      return await use((await (database ??= open())).transaction("work", mode));
    } catch (error) {
      database = null;
      throw error;
    }
  }

  const formerKeys = () =>
    Object.keys(localStorage).filter((key) => key.startsWith(prefix) && FORMER_KINDS.test(key.slice(prefix.length)));
  return {
    read: () => using("readonly", (transaction) => finished(transaction.objectStore("work").getAll())),
    write(entries) {
      channel.postMessage(entries);
      return using("readwrite", (transaction) => {
        for (const entry of entries) transaction.objectStore("work").put(entry);
        transaction.commit(); // so that it goes through even if the page is left at once
        return finished(transaction, "oncomplete");
      });
    },
    /** What format 1 holds, as sorted pairs of `KIND:NAME` and JSON. */
    readFormer: () => formerKeys().sort().map((key) => [key.slice(prefix.length), localStorage.getItem(key)]),
    forgetFormer: () => formerKeys().forEach((key) => localStorage.removeItem(key)),
  };
}
