// The marking page: one question at a time, one answer at a time, from the keyboard.

import { Draft, linesOf } from "./draft.js";
import * as table from "./table.js";

const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);
const draft = new Draft(data);
const LETTERS = "abcdefghijklmnopqrstuvwxyz";

let question, index;
const trail = []; // the answers that Back returns to
const answer = () => question.answers[index];
const markOf = (one, of = question) => draft.get(one.student, of.name);
const isMarked = (one, of = question) => markOf(one, of).points !== null;
const countMarked = (of) => of.answers.filter((one) => isMarked(one, of)).length;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function say(text, look = "soft") {
  Object.assign($("message"), { textContent: draft.fault || text, className: draft.fault ? "bad" : look });
}

// Showing. The HTML in `data` holds a student's words only as text, which `<lc-prose>` sets.

function openQuestion(chosen, student) {
  question = chosen;
  trail.length = 0;
  $("statement").innerHTML = question.statement;
  $("solution").innerHTML = question.solution;
  $("most").textContent = question.points;
  $("model").scrollTop = 0;
  const tiles = question.answers.map((_, i) => element("button", { tabIndex: -1, onclick: () => go(i) }));
  $("roster").replaceChildren(...tiles);
  const names = question.answers.map((one, i) => new Option(one.name, i));
  $("find").replaceChildren(new Option("Go to…", ""), ...names.sort((a, b) => a.text.localeCompare(b.text)));
  const wanted = question.answers.findIndex((one) => one.student === student);
  openAnswer(wanted >= 0 ? wanted : Math.max(0, question.answers.findIndex((one) => !isMarked(one))));
}

function openAnswer(chosen) {
  index = chosen;
  Object.assign(draft.state.view, { question: question.name, student: answer()?.student });
  for (const id of ["points", "comment"]) $(id).disabled = !answer();
  if (!answer()) $("answer").textContent = "Nobody has answered this question.";
  else if ($("raw").checked) $("answer").replaceChildren(element("pre", {}, answer().typed));
  else $("answer").innerHTML = answer().html;
  $("answer").scrollTop = 0;
  $("turn").hidden = !$("answer").querySelector("img");
  $("points").value = answer() ? markOf(answer()).points ?? "" : "";
  $("comment").value = answer() ? markOf(answer()).comment : "";
  $("points").ariaInvalid = false;
  showBank();
  showProgress();
  say(question.blank ? `Blank answers get 0 and are not shown: ${question.blank} to this question.` : "");
  toPoints();
}

function toPoints() {
  $("points").focus({ preventScroll: true });
  $("points").select();
}

function showProgress() {
  draft.keep();
  $("preview").text = $("comment").value.trim();
  const hidden = $("hide").checked;
  const called = (i) => hidden ? `Answer ${i + 1}` : question.answers[i].name;
  $("find").hidden = hidden;
  $("who").replaceChildren(
    answer() ? called(index) : "No answers",
    element(
      "small",
      { className: "soft" },
      !answer() ? "" : ` ${hidden ? "" : `· ${index + 1} `}of ${question.answers.length}`,
    ),
  );
  $("questions").replaceChildren(...data.questions.map((each) => {
    const tab = element("button", { innerHTML: each.title, ariaCurrent: each === question });
    tab.onclick = () => isSound() && openQuestion(each);
    const marked = countMarked(each);
    tab.append(element("small", {}, marked === each.answers.length ? "✓" : `${marked}/${each.answers.length}`));
    return tab;
  }));
  question.answers.forEach((one, i) => {
    const { points } = markOf(one);
    const title = `${called(i)}: ${points ?? "unmarked"}`;
    const tile = $("roster").children[i];
    Object.assign(tile, { title, className: points === null ? "" : "marked", ariaCurrent: i === index });
    tile.style.setProperty("--share", `${100 * points / question.points}%`);
  });
  $("saved").textContent = draft.unsaved ? `${draft.unsaved} not in marks.csv yet` : "";
}

function showBank() {
  const own = linesOf($("comment").value);
  $("bank").replaceChildren(
    ...draft.bank(question.name).map(({ text, rows }, i) => {
      const use = element(
        "button",
        { className: "use", ariaPressed: own.includes(text), onclick: () => useComment(i) },
        element("kbd", {}, LETTERS[i] ?? "·"),
        element("span", {}, text),
        element("small", { className: "soft" }, `×${rows.length}`),
      );
      const reword = { className: "reword", title: "Reword it for everyone", onclick: () => rewordComment(text) };
      return element("li", {}, use, element("button", reword, "✎"));
    }),
  );
}

/** Phones save many a page on its side. */
function turnPictures() {
  for (const picture of $("answer").querySelectorAll("img, canvas")) {
    const [width, height] = [picture.naturalHeight ?? picture.height, picture.naturalWidth ?? picture.width];
    if (!width) continue;
    const turned = element("canvas", { width, height });
    const pen = turned.getContext("2d");
    pen.setTransform(0, 1, -1, 0, width, 0);
    pen.drawImage(picture, 0, 0);
    picture.replaceWith(turned);
  }
  toPoints();
}

// Marking.

function record() {
  if (!answer()) return;
  const points = table.number($("points").value);
  const sound = points === null || (points >= 0 && points <= question.points);
  $("points").ariaInvalid = !sound;
  say(sound ? "" : `Give between 0 and ${question.points} points.`, "bad");
  draft.set(answer().student, question.name, { points: sound ? points : null, comment: $("comment").value.trim() });
  showProgress();
}

function isSound() {
  if ($("points").ariaInvalid === "true") toPoints();
  return $("points").ariaInvalid !== "true";
}

function useComment(place) {
  const used = draft.bank(question.name)[place];
  if (!used || !answer()) return;
  const lines = linesOf($("comment").value);
  const adding = !lines.includes(used.text);
  $("comment").value = (adding ? [...lines, used.text] : lines.filter((line) => line !== used.text)).join("\n");
  // The same fault earns the same points: offer those of the others who have only this comment.
  const given = new Set(used.rows.filter((row) => row.comment === used.text).map((row) => row.points));
  const offer = adding && !lines.length && !$("points").value && given.size === 1;
  if (offer) $("points").value = [...given][0] ?? "";
  record();
  showBank();
  toPoints();
}

function rewordComment(text) {
  const reworded = prompt("Reword this comment for everyone who has it. Leave it empty to remove it.", text);
  if (reworded === null) return;
  draft.reword(question.name, text, reworded.trim());
  openAnswer(index);
}

// Moving.

function go(to) {
  if (!isSound() || !question.answers[to]) return;
  trail.push(index);
  openAnswer(to);
}

function goOn() {
  if (!isSound()) return;
  const count = question.answers.length;
  const ahead = question.answers.map((_, i) => (index + 1 + i) % count);
  const next = ahead.find((i) => !isMarked(question.answers[i]));
  if (next !== undefined) return go(next);
  const open = data.questions.find((each) => countMarked(each) < each.answers.length);
  openQuestion(open ?? question, open ? undefined : answer()?.student);
  const last = "Every answer is marked. Save marks.csv, and run lclib grade again with --marks marks.csv.";
  say(open ? "That question is done. Here is the next." : last, "good");
}

function goBack() {
  if (isSound()) openAnswer(trail.pop() ?? Math.max(0, index - 1));
}

function stepQuestion(by) {
  const next = data.questions[data.questions.indexOf(question) + by];
  if (next && isSound()) openQuestion(next);
}

function giveFullMarks() {
  $("points").value = question.points;
  record();
  goOn();
}

// Files.

function save() {
  if (!isSound()) return;
  const rows = draft.rows();
  const href = URL.createObjectURL(new Blob([table.write(rows)], { type: "text/csv" }));
  element("a", { href, download: "marks.csv" }).click();
  draft.noteSaved();
  showProgress();
  say(`Rows saved: ${rows.length}. The file is among your downloads. Give it to lclib grade with --marks.`, "good");
  toPoints();
}

/** Take in a file's rows. Where the two differ, only what is not yet saved from here prevails. */
async function add(file) {
  let rows;
  try {
    rows = table.read(new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()));
  } catch (error) {
    const why = error instanceof TypeError ? "Save it as 'CSV UTF-8'." : error.message;
    return say(`Nothing was taken from ${file.name}. ${why}`, "bad");
  }
  const plain = (name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  let kept = 0;
  for (const row of rows) {
    const spelt = row.student.normalize().toLowerCase().replace(/^0+(?=\d+$)/, "");
    const [only, other] = Object.hasOwn(data.spellings, spelt)
      ? data.spellings[spelt]
      : [spelt.startsWith("mistake-") && spelt];
    const student = only && !other ? only : row.student;
    const exercise = data.exercises.find((name) => plain(name) === plain(row.exercise)) ?? row.exercise;
    if (draft.isUnsaved(student, exercise)) kept++;
    else draft.set(student, exercise, { ...row, student, exercise });
  }
  openAnswer(index);
  const but = kept ? ` Rows passed over for newer marks on this page: ${kept}.` : "";
  say(`Rows taken from ${file.name}: ${rows.length - kept}.${but}`, "good");
}

// Wiring.

const KEYS = {
  "Enter": goOn,
  "=": giveFullMarks,
  "ArrowDown": () => go(index + 1),
  "ArrowUp": goBack,
  "[": () => stepQuestion(-1),
  "]": () => stepQuestion(1),
  "PageDown": () => $("answer").scrollBy(0, 0.8 * $("answer").clientHeight),
  "PageUp": () => $("answer").scrollBy(0, -0.8 * $("answer").clientHeight),
};

addEventListener("keydown", (event) => {
  const { key, target } = event;
  const command = (event.ctrlKey && !event.altKey) || event.metaKey; // Ctrl with Alt is AltGr
  let action;
  if (command) action = key === "s" ? save : undefined;
  else if (target === $("comment")) {
    const onward = isMarked(answer()) ? goOn : toPoints;
    if (!event.isComposing && !event.shiftKey) action = { Enter: onward, Escape: toPoints }[key];
  } else if (target === $("points") || target === document.body || (target === $("answer") && key.length === 1)) {
    action = KEYS[key] ?? (/^[a-z]$/.test(key) ? () => useComment(LETTERS.indexOf(key)) : undefined);
    if (target !== $("points") && /^[\d.,]$/.test(key)) toPoints();
  }
  if (!action) return;
  event.preventDefault();
  action();
});

$("points").oninput = $("comment").oninput = record;
$("comment").onblur = (event) => $("bank").contains(event.relatedTarget) || showBank();
$("next").onclick = goOn;
$("back").onclick = goBack;
$("save").onclick = save;
$("turn").onclick = turnPictures;
$("add").onclick = () => $("file").click();
$("file").onchange = ({ target }) => add(target.files[0]).then(() => target.value = "");
$("find").onchange = ({ target }) => {
  go(Number(target.value));
  target.value = "";
};
$("answer").onclick = ({ target }) => target.matches("img, canvas") && target.classList.toggle("large");
for (const option of ["hide", "raw"]) {
  $(option).checked = Boolean(draft.state.view[option]);
  $(option).onchange = () => {
    draft.state.view[option] = $(option).checked;
    if (option === "raw") return openAnswer(index);
    showProgress();
    toPoints();
  };
}
addEventListener("storage", () => draft.load());

// A link from the report names an answer. After that, a reload returns to where the marker was.
const linked = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const start = linked.question ? linked : draft.state.view;
history.replaceState(null, "", location.pathname);
openQuestion(data.questions.find(({ name }) => name === start.question) ?? data.questions[0], start.student);
