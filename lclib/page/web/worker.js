// The worker that holds Python. It is sent the runtime's files and the exercises' keys, and then one request at a time.

/** This runs from its own text, in a data: URL, so it can use nothing from outside itself. */
export function worker() {
  const MOST_MEMORY = 768 * 2 ** 20; // a phone would rather close the page than give much more
  let python, answer, starved = false;

  const grow = WebAssembly.Memory.prototype.grow;
  WebAssembly.Memory.prototype.grow = function (pages) {
    starved = this.buffer.byteLength + pages * 2 ** 16 > MOST_MEMORY;
    if (starved) throw new RangeError("out of memory");
    return grow.call(this, pages);
  };

  async function start({ files, keys }) {
    const bytes = (name) => {
      // Fetching a data: URL would decode it too, but half a second later.
      const text = atob(files[name]), gzipped = new Uint8Array(text.length);
      for (let i = 0; i < text.length; i++) gzipped[i] = text.charCodeAt(i);
      return new Response(new Response(gzipped).body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    };
    const text = async (name) => new TextDecoder().decode(await bytes(name));
    const module = async (name) => import(`data:text/javascript,${encodeURIComponent(await text(name))}`);
    const headers = { "content-type": "application/wasm" };
    globalThis.fetch = async (url) => new Response(await bytes(String(url).split("/").pop()), { headers });

    const packages = Promise.all(["packages.zip", "lclib.zip"].map(bytes));
    const { loadPyodide } = await module("pyodide.mjs");
    python = await loadPyodide({
      indexURL: "file:///python/",
      lockFileContents: await text("pyodide-lock.json"),
      createPyodideModule: (await module("pyodide.asm.mjs")).default,
      stdout: () => {},
      stderr: () => {},
    });
    // WebKit ends a worker only while it is in JavaScript. This getter takes Python's loops there.
    python.setInterruptBuffer({
      get 0() {
        for (let turn = 0; turn < 2; turn++);
        return 0;
      },
      set 0(_) { /* nothing is ever signalled */ },
    });
    const extractDir = python.runPython("import site; site.getsitepackages()[0]");
    for (const zip of await packages) python.unpackArchive(zip, "zip", { extractDir });
    python.pyimport("lclib.product").install();
    const session = python.pyimport("lclib.page.session");
    session.start(JSON.stringify(keys));
    answer = session.answer;
  }

  const tell = (news) => postMessage({ news });
  onmessage = async ({ data }) => {
    try {
      starved = false;
      const reply = data.files ? await start(data) : JSON.parse(answer(JSON.stringify(data), tell));
      postMessage({ reply, starved });
    } catch (error) {
      postMessage({ crash: String(error), starved });
    }
  };
}
