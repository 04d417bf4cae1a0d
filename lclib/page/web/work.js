// The reader's work: one document, from which the page derives all that it shows and downloads.
// Storage is only a copy. The document is the book's or the handout's notebook, with these entries on top:
//
//   cell:PLACE         {cell, page, after, order}  a notebook's cell that the reader wrote or changed
//   attachments:PLACE  its pictures, apart from it so that a keystroke does not store them again
//   quiz:NAME          {choice, right}
//   drill:NAME         {numbers, typed, checked, solved}: see exercises/drills/web/drill.js
//   attempt:ID, mock:exam, practice:…  see exercises/practising/web/record.js
//   result:PLACE       what Python last said of that cell, and the `basis`: a digest of the code it came from
//   notebook           {metadata, whole}: a loaded notebook's own metadata, and the pages that it held whole
//   downloaded         {time}
//   replaced           changes at each Load and Start afresh
//   former             {mark, taken}: a digest of what format 1 holds, once that has been taken or turned down
//
// PLACE is `exercise/NAME`, `PAGE/CELL-ID`, or `added/…` for a cell that the page has no place for, which
// stands `after` a cell's id. Each entry has a stamp, and the later stamp wins between tabs. A removed
// entry stays, with the value null.

const CONTENT = /^(cell|attachments|quiz|drill|attempt|mock):/;
const PATIENCE = 10_000; // milliseconds, for a storage that never answers

function reason({ name, message }) {
  if (name === "QuotaExceededError") return "This browser's storage is full.";
  if (name === "SecurityError") return "This browser does not let the page store anything.";
  return `This browser's storage failed. ${message}`;
}

/** Promises the work, once storage has been read. `connect(heard)` opens that: see storage.js. */
export async function openWork(connect) {
  const entries = new Map(), unkept = new Map(), watchers = new Set();
  let storage, clock = 0, wasRead = false, persisting = false;

  function announce() {
    work.version++;
    watchers.forEach((watcher) => watcher());
  }

  function take(incoming) {
    const newer = incoming.filter(({ key, stamp }) => stamp > (entries.get(key)?.stamp ?? 0));
    for (const entry of newer) {
      entries.set(entry.key, entry);
      clock = Math.max(clock, entry.stamp);
    }
    if (newer.length) announce();
  }

  function fail(trouble) {
    work.trouble = trouble;
    announce();
  }

  function heard(incoming) {
    if (incoming) return take(incoming);
    for (const key of entries.keys()) unkept.set(key, 0);
    fail("This browser's storage was cleared.");
  }

  async function read() {
    storage ??= connect(heard);
    const late = new Promise((_, reject) => setTimeout(reject, PATIENCE, new Error("It does not answer.")));
    const expected = [...entries.keys()].filter((key) => !unkept.has(key));
    const stored = await Promise.race([storage.read(), late]);
    wasRead = true;
    take(stored);
    const present = new Set(stored.map(({ key }) => key));
    if (expected.some((key) => !present.has(key))) heard(null);
  }

  /** Store the entries with these keys. */
  async function write(keys) {
    try {
      if (!wasRead) await read();
      const written = keys.map((key) => entries.get(key));
      await storage.write(written);
      for (const entry of written) if (entries.get(entry.key).stamp === entry.stamp) unkept.delete(entry.key);
      if (work.trouble && !unkept.size) fail("");
    } catch (error) {
      fail(reason(error));
    }
  }

  const work = {
    version: 0,
    /** Why some of the work is not stored, or "". */
    trouble: "",
    get: (key) => entries.get(key)?.value ?? null,
    /** The pairs of name and value whose keys are `KIND:NAME`. */
    all: (kind) =>
      [...entries.values()].filter(({ key, value }) => value && key.startsWith(`${kind}:`))
        .map(({ key, value }) => [key.slice(kind.length + 1), value]),
    keys: () => [...entries.keys()].filter((key) => work.get(key)),
    watch: (watcher) => watchers.add(watcher),
    isEmpty: () => !work.keys().some((key) => CONTENT.test(key)),
    lastChange: () => Math.max(0, ...[...entries.values()].filter(({ key }) => CONTENT.test(key)).map((e) => e.stamp)),
    isDownloaded: () => Boolean(work.get("downloaded")) && entries.get("downloaded").stamp >= work.lastChange(),

    /** Change some entries, all at once. Promises to have tried to store them. */
    set(changes) {
      const stamp = Math.max(Date.now(), clock + 1), keys = Object.keys(changes);
      for (const key of keys) unkept.set(key, Date.now());
      take(keys.map((key) => ({ key, value: changes[key], stamp })));
      if (!persisting && !work.isEmpty()) persisting = navigator.storage?.persist?.().catch(() => {});
      return write(work.trouble ? [...unkept.keys()] : keys);
    },

    /** Put another document in this one's place. */
    replace(others) {
      const gone = work.keys().filter((key) => key !== "former").map((key) => [key, null]);
      return work.set({ ...Object.fromEntries(gone), ...others, replaced: Math.random() + 1 });
    },

    retry: () => write([...unkept.keys()]),
    readFormer: () => Promise.resolve().then(() => storage.readFormer()).catch(() => []),
    forgetFormer: () => Promise.resolve().then(() => storage.forgetFormer()).catch(() => {}),
  };

  // Not every browser passes messages between tabs, or to one that sleeps.
  const catchUp = () => document.hidden || read().catch(() => {});
  for (const event of ["focus", "pageshow", "visibilitychange"]) addEventListener(event, catchUp);
  addEventListener("beforeunload", (event) => {
    const overdue = [...unkept.values()].some((since) => Date.now() - since > 1000);
    if ((work.trouble || overdue) && !work.isEmpty() && !work.isDownloaded()) event.preventDefault();
  });
  await read().catch((error) => fail(reason(error)));
  return work;
}
