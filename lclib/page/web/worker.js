// The worker that holds Python. It is sent the runtime's files and the exercises' keys, and then one request at a time.
// It is sent MNIST's files once a request has needed them.

/** This runs from its own text, in a data: URL, so it can use nothing from outside itself. */
export function worker() {
  const MOST_MEMORY = 768 * 2 ** 20; // a phone would rather close the page than give much more
  let python, answer, starved = false, size = 0;

  const grow = WebAssembly.Memory.prototype.grow;
  WebAssembly.Memory.prototype.grow = function (pages) {
    starved = this.buffer.byteLength + pages * 2 ** 16 > MOST_MEMORY;
    if (starved) throw new RangeError("out of memory");
    size = this.buffer.byteLength + pages * 2 ** 16;
    return grow.call(this, pages);
  };

  function unpacked(base64) {
    // Fetching a data: URL would decode it too, but half a second later.
    const text = atob(base64), gzipped = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) gzipped[i] = text.charCodeAt(i);
    return new Response(new Response(gzipped).body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  }

  /** Files lie outside WebAssembly's memory, which has to hold the same digits as floats. See on_demand.py. */
  async function store(pieces) {
    python.FS.mkdir("/mnist");
    for (const name of new Set(pieces.map(([piece]) => piece.split(".")[0]))) {
      const text = pieces.filter(([piece]) => piece.startsWith(name)).map(([, text]) => text).join("");
      python.FS.writeFile(`/mnist/${name}`, new Uint8Array(await unpacked(text)), { canOwn: true });
    }
  }

  async function start({ files, keys, hasMnist, small }) {
    const bytes = (name) => unpacked(files[name]);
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
      set 0(_) {/* nothing is ever signalled */},
    });
    const extractDir = python.runPython("import site; site.getsitepackages()[0]");
    for (const zip of await packages) python.unpackArchive(zip, "zip", { extractDir });
    python.pyimport("lclib.product").install();
    const session = python.pyimport("lclib.page.session");
    session.start(JSON.stringify(keys), hasMnist, small);
    answer = session.answer;
  }

  const tell = (news) => postMessage({ news });
  const ask = (request) => JSON.parse(answer(JSON.stringify(request), tell));
  onmessage = async ({ data }) => {
    const crowded = size > MOST_MEMORY / 4; // with what earlier runs have left, perhaps
    try {
      starved = false;
      const reply = await (data.files ? start(data) : data.mnist ? store(data.mnist) : ask(data));
      postMessage({ reply, starved, crowded });
    } catch (error) {
      postMessage({ crash: String(error), starved, crowded });
    }
  };
}
