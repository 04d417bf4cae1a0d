// Carrying work away as a notebook, bringing it back on another device, and leaving none behind.

import { html } from "../../explore/web/dom.js";
import { choice } from "./asking.js";
import { definition, marks } from "./cells.js";
import { digest } from "./digest.js";
import { formerNotebook } from "./former.js";
import { adopt, readNotebook } from "./loading.js";
import { button, fill } from "./replies.js";
import { download } from "./saving.js";
import { viewOf } from "./view.js";
import { picturesRead } from "./writing.js";

const KINDS = { "answer": /^cell:exercise\//, "other cell": /^cell:(?!exercise\/)/, "quiz choice": /^quiz:/ };
const WHEN = { dateStyle: "medium", timeStyle: "short" };

/** Such as "2 answers and 1 quiz choice". */
function counted(keys) {
  const counts = Object.entries(KINDS).map(([kind, pattern]) => [keys.filter((key) => pattern.test(key)).length, kind]);
  const words = counts.filter(([n]) => n).map(([n, kind]) =>
    `${n} ${counts[0][0] ? kind : kind.replace("other ", "")}${n > 1 ? "s" : ""}`
  );
  return new Intl.ListFormat("en-GB").format(words);
}

/** The keys of the work here that these entries lack, or have otherwise. */
function differing(work, entries) {
  const content = (get, key) =>
    JSON.stringify([get(key)?.cell?.source.trim(), get(key)?.choice, get(key.replace(/^cell/, "attachments")) ?? null]);
  return work.keys().filter((key) =>
    /^(cell|quiz):/.test(key) && content(work.get, key) !== content((k) => entries[k], key)
  );
}

/**
 * `write()` promises the notebook, and `pagesFor(notebook)` the pages that one may belong to. `inherits` says that what
 * format 1 holds under this name is surely this page's. Promises a function that makes the buttons.
 */
export async function createCarrier(work, { file, label, what, identity, inherits, write, pagesFor }) {
  let news = "", former = [];
  const renderers = [], render = () => renderers.forEach((each) => each());
  const say = (words) => ((news = { words, changes: changes() }), render());
  const changes = () => work.keys().filter((key) => !key.startsWith("result:")).map(work.get);

  async function save() {
    await picturesRead();
    const notebook = await write();
    if (!notebook) return say("There is nothing to download until you write an answer.");
    download(file, notebook);
    work.set({ downloaded: { time: Date.now() } });
    say(`Saved as ${file}.`);
  }

  const saveFirst = () =>
    button("Download it first", ({ target }) => save().then(() => (target.textContent = "Downloaded")), {
      class: "lc-go",
    });

  /** Format 1 kept a tick, but not what it rested on. It stands unless a name that the answer needs has gone. */
  function tick(keys, pages) {
    const results = pages.flatMap((page) =>
      keys.flatMap((key) => {
        const view = viewOf(page, work), row = view.row(key);
        if (
          !row || [...view.about(row).missing].some((name) => /^[a-z]\w*$/.test(name) && !page.builtins.includes(name))
        ) return [];
        const words = { heading: `${definition(row.name)}: correct`, summary: "when you last checked it." };
        return [[`result:${key}`, { basis: view.about(row).basis, state: "passed", ...words }]];
      })
    );
    if (results.length) work.set(Object.fromEntries(results));
  }

  /** Promises whether the notebook was taken. */
  async function take(notebook, name, more = {}) {
    await picturesRead();
    const pages = await pagesFor(notebook), { entries, passed, recognised, time } = adopt(notebook, pages);
    const brought = counted(Object.keys(entries)), lost = differing(work, entries);
    if (!brought) throw new Error("it holds no work of yours");
    const other = identity && marks(notebook).assignment && marks(notebook).assignment !== identity;
    const doubt = other ? "It is from another assignment." : !recognised && `It has nothing of ${what} in it.`;
    const clashing = lost.filter((key) => entries[key]);
    let chosen = "Load it";
    if (doubt || lost.length) {
      const names = lost.filter((key) => KINDS.answer.test(key)).map((key) => key.split("/")[1]).slice(0, 6).join(", ");
      const here = `This browser holds other work: ${counted(lost)}${names && ` (${names})`}. Replacing removes it.`;
      const both = `Combine the two only if both are yours.${
        clashing.length ? ` The file's version then replaces ${counted(clashing)}.` : ""
      }`;
      const canCombine = lost.length > clashing.length;
      const choices = lost.length ? ["Replace it", ...canCombine ? ["Combine them"] : []] : [chosen];
      const words = [`It holds ${brought}. ${doubt || ""}`, lost.length && here, canCombine && both];
      chosen = await choice(`Load ${name}?`, words, choices, lost.length ? saveFirst() : null);
      if (!chosen) throw new Error("you cancelled");
    }
    if (chosen === "Combine them") {
      const kept = work.keys().filter((key) =>
        !entries[key.replace(/^(attachments|result):/, "cell:")] && key !== "downloaded"
      );
      const { metadata, whole = [] } = work.get("notebook") ?? {};
      const both = {
        metadata: { ...metadata, ...entries.notebook.metadata },
        whole: [...whole, ...entries.notebook.whole],
      };
      work.replace({
        ...Object.fromEntries(kept.map((key) => [key, work.get(key)])),
        ...entries,
        notebook: both,
        ...more,
      });
    } else work.replace({ ...entries, ...time && { downloaded: { time } }, ...more });
    tick(passed, pages);
    return brought;
  }

  async function load(name, notebook, more) {
    try {
      say(`Loaded ${await take(await notebook, name, more)}.`);
    } catch (error) {
      say(`Nothing was loaded from ${name}: ${error.message}.`);
    }
  }

  const formerMark = () => digest(JSON.stringify(former));
  const hasFormer = () => former.length > 0 && work.get("former") !== formerMark();
  const loadFormer = () => load("the earlier page's answers", formerNotebook(former), { former: formerMark() });

  async function startAfresh() {
    await picturesRead();
    const held = counted(work.keys());
    const words = held
      ? [
        `This removes all the work in ${what} from this browser: ${held}.`,
        work.isDownloaded() ? "" : "Some of it has not been downloaded.",
      ]
      : ["There is no work here now."];
    if (!await choice("Start afresh?", words, ["Remove it all"], held ? saveFirst() : null)) return;
    work.replace({});
    if (inherits || !hasFormer()) {
      await work.forgetFormer();
      former = [];
    }
    say("It is as new.");
  }

  function whereItIs() {
    if (work.isEmpty()) return "";
    const time = work.get("downloaded")?.time;
    if (!time) {
      return work.trouble
        ? "Not downloaded yet."
        : "Kept only in this browser, which may clear it. Not downloaded yet.";
    }
    return `Last downloaded ${new Date(time).toLocaleString("en-GB", WHEN)}${
      work.isDownloaded() ? "." : ", and changed since."
    }`;
  }

  function mount() {
    const status = html("span", { role: "status" }), kept = html("span", { class: "lc-kept" }), offer = html("div");
    // No `accept`: with one, iOS won't let a notebook be chosen.
    const chooser = html("input", { type: "file", hidden: true, onchange });
    function onchange() {
      const [chosen] = chooser.files;
      if (chosen) load(chosen.name, readNotebook(chosen)).then(() => (chooser.value = ""));
    }
    renderers.push(() => {
      const now = changes(),
        holds = news && now.length === news.changes.length && now.every((value, i) => value === news.changes[i]);
      fill(status, holds && `${news.words} `);
      fill(kept, whereItIs());
      fill(
        offer,
        hasFormer() &&
          ["An earlier page of this name left answers in this browser. ", button("Load those", loadFormer)],
      );
    });
    render();
    const buttons = [
      button(label, save, { class: "lc-go" }),
      button("Load answers", () => chooser.click()),
      button("Start afresh", startAfresh),
    ];
    return html(
      "div",
      { class: "lc-carrier" },
      html("div", { class: "lc-bar" }, ...buttons, chooser),
      html("div", { class: "lc-aside" }, status, kept, offer),
    );
  }

  const alarm = html("div", { class: "lc-alarm lc-bar", role: "alert" });
  renderers.push(() => {
    const words = `${work.trouble} ${
      work.isDownloaded()
        ? "Your download is the only copy of your work."
        : "Your work goes when you leave the page, unless you download it."
    }`;
    fill(
      alarm,
      work.trouble && !work.isEmpty() &&
        [html("span", {}, words), button("Download it", save), button("Try again", work.retry)],
    );
  });
  document.body.append(alarm);
  work.watch(render);

  former = await work.readFormer();
  const { cells, metadata } = formerNotebook(former);
  if (!cells.length && !Object.values(metadata.lclib.quiz).some(Boolean)) former = [];
  if (hasFormer() && inherits && work.isEmpty() && !work.get("former")) {
    await take(formerNotebook(former), "", { former: formerMark() }).catch(() => {}); // it then stays on offer
  }
  return mount;
}
