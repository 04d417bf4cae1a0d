// The buttons that carry work away as a notebook, bring it back on another device, and leave none behind.

import { html } from "../../web/dom.js";
import { choice } from "./asking.js";
import { digest } from "./digest.js";
import { formerNotebook } from "./former.js";
import { readNotebook } from "./loading.js";
import { button, fill } from "./replies.js";
import { download } from "./saving.js";
import { counted, take } from "./taking.js";
import { picturesRead } from "./writing.js";

function whereItIs(work) {
  const time = work.get("downloaded")?.time;
  if (work.isEmpty()) return "";
  if (!time) return `${work.trouble ? "" : "Kept only in this browser, which may clear it. "}Not downloaded yet.`;
  const when = new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  return `Last downloaded ${when}${work.isDownloaded() ? "" : ", and changed since"}.`;
}

/** The bar that says why the work is not stored. */
function mountAlarm(work, save) {
  const alarm = html("div", { class: "lc-alarm lc-bar", role: "alert" });
  work.watch(() => {
    const danger = work.isDownloaded()
      ? "Your download is the only copy of your work."
      : "Your work goes when you leave the page, unless you download it.";
    const parts = [
      html("span", {}, `${work.trouble} ${danger}`),
      button("Download it", save),
      button("Try again", work.retry),
    ];
    fill(alarm, work.trouble && !work.isEmpty() && parts);
  });
  document.body.append(alarm);
}

/**
 * `write()` promises the notebook, and `pagesFor(notebook)` the pages that one may belong to. `inherits` says that what
 * format 1 holds under this name is surely this page's. `playground`, in the book, is its shelf. Promises the element
 * with the buttons.
 */
export async function createCarrier(work, { file, label, what, identity, inherits, write, pagesFor, playground }) {
  const status = html("span", { role: "status" }), kept = html("span"), offer = html("div");
  // No `accept`: with one, iOS won't let a notebook be chosen.
  const chooser = html("input", { type: "file", hidden: true, onchange: chosen });
  const items = await work.readFormer(), mark = digest(JSON.stringify(items));
  let former = formerNotebook(items), news = { words: "" };
  const isOnOffer = () => former && work.get("former")?.mark !== mark;

  /** The words stand until the work next changes. */
  function say(words) {
    news = { words, stamp: work.lastChange() };
    render();
  }

  async function save() {
    await picturesRead();
    const notebook = await write();
    if (!notebook) return say("There is nothing to download until you write an answer.");
    download(file, notebook);
    work.set({ downloaded: { time: Date.now() } });
    say(`Saved as ${file}.`);
  }

  function saveFirst() {
    const node = button("Download the work here first", () => save().then(() => fill(node, "Downloaded")), {
      class: "lc-go",
    });
    return node;
  }

  async function load(name, coming, more) {
    try {
      const [notebook] = await Promise.all([coming, picturesRead()]);
      const pages = await pagesFor(notebook);
      say(`Loaded ${await take(work, notebook, pages, { name, what, identity, saveFirst, more })}.`);
    } catch (error) {
      say(`Nothing was loaded from ${name}: ${error.message}.`);
    }
  }

  function chosen() {
    const [file] = chooser.files;
    if (file) load(file.name, readNotebook(file)).then(() => (chooser.value = ""));
  }

  const loadFormer = () => load("the earlier page's answers", former, { former: { mark, taken: true } });

  async function startAfresh() {
    await picturesRead();
    const held = counted(work.keys()), drawn = playground?.drawings().length;
    const words = [
      held && `This removes all the work in ${what} from this browser: ${held}.`,
      held && !work.isDownloaded() && "Some of it has not been downloaded.",
      drawn && `This removes the playground's drawings and tables (${drawn}). Only the playground can download those.`,
      !held && !drawn && "There is no work here.",
    ];
    if (!await choice("Start afresh?", words, ["Remove it all"], held ? saveFirst() : null)) return;
    if (inherits || work.get("former")?.taken) {
      work.forgetFormer();
      former = null;
    }
    work.replace({});
    playground?.forgetAll();
    say("All the work has been removed.");
  }

  function render() {
    fill(status, news.stamp === work.lastChange() && news.words && `${news.words} `);
    fill(kept, whereItIs(work));
    const buttons = [
      button("Load those", loadFormer),
      " ",
      button("Ignore them", () => work.set({ former: { mark } })),
    ];
    fill(offer, isOnOffer() && ["An earlier page of this name left answers in this browser. ", ...buttons]);
  }

  mountAlarm(work, save);
  work.watch(render);
  if (isOnOffer() && inherits && work.isEmpty() && !work.get("former")) await loadFormer();
  say("");
  const buttons = [
    button(label, save, { class: "lc-go" }),
    button("Load answers", () => chooser.click()),
    button("Start afresh", startAfresh),
  ];
  const bar = html("div", { class: "lc-bar" }, ...buttons, chooser);
  return html("div", { class: "lc-carrier" }, bar, html("div", { class: "lc-aside" }, status, kept, offer));
}
