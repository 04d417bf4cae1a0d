// Marking one question at a time, one answer at a time, from the keyboard.

import { html } from "../../../lclib/web/dom.js";
import { Bank, linesOf } from "./bank.js";
import { Draft, keyOf } from "./draft.js";
import * as files from "./files.js";
import { catchUp } from "./latest.js";
import { describe } from "./merging.js";
import { turnPictures, zoom } from "./pictures.js";
import { Share } from "./share.js";
import { number } from "./table.js";
import { $ } from "./template.js";

const LETTERS = "abcdefghijklmnopqrstuvwxyz";

let data, draft, bank, share, question, index;
const trail = []; // the answers that Back returns to
const answer = () => question.answers[index];
const placeOf = (one, of = question) => ({ student: one.student, exercise: of.name });
const isMarked = (one, of = question) => pointsOf(one, of) !== null;
const countMarked = (of) => of.answers.filter((one) => isMarked(one, of)).length;
const typedPoints = () => number($("points").value.trim().replace(/(\d)[.,]$/, "$1"));

/** An answer's points, unless they were for an earlier answer or a higher maximum. A sure blank has 0. */
function pointsOf(one, of = question) {
  const row = draft.get(placeOf(one, of));
  return draft.isOutdated(row) || row.points > of.points ? null : row.points ?? (one.blank ? 0 : null);
}

const versionShown = (one) => data.versions[keyOf(placeOf(one))];

/** Whether a later grading has another answer than this page shows. */
const isReplaced = (one) => versionShown(one) !== draft.versionOf(placeOf(one));
const hasLaterAnswers = () => JSON.stringify(data.versions) !== JSON.stringify(draft.state.versions);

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
  const tiles = question.answers.map((_, i) => html("button", { tabindex: -1, onclick: () => go(i) }));
  $("roster").replaceChildren(...tiles);
  const names = question.answers.map((one, i) => new Option(one.name, i));
  $("find").replaceChildren(new Option("Go to…", ""), ...names.sort((a, b) => a.text.localeCompare(b.text)));
  const wanted = question.answers.findIndex((one) => one.student === student);
  openAnswer(wanted >= 0 ? wanted : Math.max(0, question.answers.findIndex((one) => !isMarked(one))));
}

function openAnswer(chosen) {
  index = chosen;
  if (!answer()) $("answer").textContent = "There are no answers to mark here.";
  else if ($("raw").checked) $("answer").replaceChildren(html("pre", {}, answer().typed));
  else $("answer").innerHTML = answer().html;
  $("answer").scrollTop = 0;
  $("turn").hidden = !$("answer").querySelector("img");
  $("points").value = "";
  $("points").ariaInvalid = false;
  showDraft();
  keepView();
  say(question.blank ? `Blank answers get 0 and are not shown: ${question.blank} to this question.` : "");
  toPoints();
}

/** A reload returns to where the marker was. Each tab keeps a share of its own. */
function keepView() {
  const [hide, raw] = [$("hide").checked, $("raw").checked];
  const view = { question: question.name, student: answer()?.student, share: share.choice, hide, raw };
  history.replaceState(share.choice, "", location.pathname);
  draft.update((state) => Object.assign(state, { view, banks: bank.places }));
}

/** Show the marks as they are now. Another tab, a file or a later grading may have changed them. */
function showDraft() {
  const points = answer() ? pointsOf(answer()) : null;
  const comment = answer() ? draft.get(placeOf(answer())).comment : "";
  if (points !== typedPoints() && (points !== null || $("points").ariaInvalid !== "true")) {
    Object.assign($("points"), { value: points ?? "", ariaInvalid: false });
    if (document.activeElement === $("points")) $("points").select();
  }
  if (comment !== $("comment").value.trim()) $("comment").value = comment;
  for (const id of ["points", "comment"]) $(id).disabled = !answer() || isReplaced(answer());
  $("stale").hidden = !hasLaterAnswers();
  showBank();
  showProgress();
}

/** Say why this answer's mark may be in doubt, and offer the earlier one. */
function showEarlier() {
  const place = answer() && placeOf(answer());
  const row = place && draft.get(place), overruled = place && draft.overruled(place);
  let words, offered;
  if (!place) words = "";
  else if (isReplaced(answer())) words = "The student has handed in another answer. Reload the page to mark it.";
  else if (draft.isOutdated(row)) {
    [words, offered] = [`The answer has changed since it got ${row.points ?? "this comment"}.`, row];
  } else if (row.points > question.points) words = `It got ${row.points}, which is above today's maximum.`;
  else if (answer().doubted && !row.version) {
    [words, offered] = ["The answer or its maximum has changed since this mark, which still counts.", row];
  } else if (overruled) {
    [words, offered] = [`You saved ${describe(overruled)} here. ${row.files.join(" and ")} has changed it.`, overruled];
  }
  $("earlier").hidden = !words;
  $("why").textContent = words;
  $("again").hidden = !offered;
  $("again").onclick = () => {
    mark({ points: offered.points, comment: offered.comment });
    openAnswer(index);
  };
}

function toPoints() {
  $("points").focus({ preventScroll: true });
  $("points").select();
}

function showProgress() {
  showEarlier();
  $("preview").text = $("comment").value.trim();
  const hidden = $("hide").checked;
  const called = (i) => hidden ? `Answer ${i + 1}` : question.answers[i].name;
  $("find").hidden = hidden;
  $("who").replaceChildren(
    answer() ? called(index) : "No answers",
    html(
      "small",
      { class: "soft" },
      !answer() ? "" : ` ${hidden ? "" : `· ${index + 1} `}of ${question.answers.length}`,
    ),
  );
  $("questions").replaceChildren(...share.questions.map((each) => {
    const tab = Object.assign(html("button"), { innerHTML: each.title, ariaCurrent: each === question });
    tab.onclick = () => isSound() && openQuestion(each);
    const marked = countMarked(each);
    tab.append(html("small", {}, marked === each.answers.length ? "✓" : `${marked}/${each.answers.length}`));
    return tab;
  }));
  question.answers.forEach((one, i) => {
    const points = pointsOf(one);
    const title = `${called(i)}: ${points ?? "unmarked"}`;
    const tile = $("roster").children[i];
    Object.assign(tile, { title, className: points === null ? "" : "marked", ariaCurrent: i === index });
    tile.style.setProperty("--share", `${100 * points / question.points}%`);
  });
  const unsaved = draft.unsaved(), outside = unsaved.filter((row) => !share.holds(row)).length;
  const beyond = outside ? `, ${outside} of them outside this share` : "";
  $("saved").textContent = unsaved.length ? `${unsaved.length} not saved yet${beyond}` : "";
  $("share").textContent = share.label ? `Share: ${share.label}` : "Take a share";
  $("save").textContent = `Save ${share.file}`;
}

function showBank() {
  const own = linesOf($("comment").value);
  $("bank").replaceChildren(
    ...bank.of(question.name).map(({ text, rows }, i) => {
      const use = html(
        "button",
        { class: "use", "aria-pressed": `${own.includes(text)}`, onclick: () => useComment(i) },
        html("kbd", {}, LETTERS[i] ?? "·"),
        html("span", {}, text),
        html("small", { class: "soft" }, `×${rows.length}`),
      );
      const reword = { class: "reword", title: "Reword it for everyone", onclick: () => rewordComment(text) };
      return html("li", {}, use, html("button", reword, "✎"));
    }),
  );
}

// Marking.

/** Store only the fields that were edited, and which answer they are for. */
function mark(fields) {
  if (!answer() || isReplaced(answer())) return;
  const place = placeOf(answer());
  draft.update(() => draft.set(place, { points: pointsOf(answer()), ...fields, version: versionShown(answer()) }));
  showProgress();
}

function recordPoints() {
  const points = typedPoints();
  const sound = points === null || (points >= 0 && points <= question.points);
  $("points").ariaInvalid = !sound;
  mark({ points: sound ? points : null });
  say(sound ? "" : `Give between 0 and ${question.points} points.`, "bad");
}

function recordComment() {
  mark({ comment: $("comment").value.trim() });
}

function isSound() {
  if ($("points").ariaInvalid === "true") toPoints();
  return $("points").ariaInvalid !== "true";
}

function useComment(place) {
  const used = bank.of(question.name)[place];
  if (!used || $("comment").disabled) return;
  const lines = linesOf($("comment").value);
  const adding = !lines.includes(used.text);
  $("comment").value = (adding ? [...lines, used.text] : lines.filter((line) => line !== used.text)).join("\n");
  // The same fault earns the same points: offer those of the others who have only this comment.
  const given = new Set(used.rows.filter((row) => row.comment === used.text).map((row) => row.points));
  const offer = adding && !lines.length && !$("points").value && given.size === 1;
  if (offer) {
    $("points").value = [...given][0] ?? "";
    recordPoints();
  }
  recordComment();
  showBank();
  toPoints();
}

function rewordComment(text) {
  const reworded = prompt("Reword this comment for everyone who has it. Leave it empty to remove it.", text);
  if (reworded === null) return;
  bank.reword(question.name, text, reworded.trim(), share);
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
  const open = share.questions.find((each) => countMarked(each) < each.answers.length);
  openQuestion(open ?? question, open ? undefined : answer()?.student);
  const last = `Every answer is marked. Save ${share.file}, and give it to lclib grade with --marks.`;
  say(open ? "That question is done. Here is the next." : last, "good");
}

function goBack() {
  if (isSound()) openAnswer(trail.pop() ?? Math.max(0, index - 1));
}

function stepQuestion(by) {
  const next = share.questions[share.questions.indexOf(question) + by];
  if (next && isSound()) openQuestion(next);
}

function giveFullMarks() {
  if ($("points").disabled) return;
  $("points").value = question.points;
  recordPoints();
  goOn();
}

async function chooseShare() {
  if (!isSound()) return;
  share = await share.ask();
  openQuestion(share.questions.find(({ name }) => name === question.name) ?? share.questions[0]);
}

// Files.

async function save() {
  if (isSound()) report(await files.save(draft, share));
}

async function add({ target }) {
  const file = target.files[0];
  if (file) report(await files.add(draft, data.scope, file));
  target.value = "";
}

function report(words) {
  showDraft();
  say(...words);
  if (document.activeElement !== $("comment")) toPoints();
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

function onKey(event) {
  if (document.querySelector("dialog[open]")) return;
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
}

export function openDesk(marking) {
  data = marking;
  draft = new Draft(data);
  bank = new Bank(draft);
  addEventListener("keydown", onKey);
  addEventListener("storage", () => {
    draft.load();
    showDraft();
  });
  addEventListener("focus", async () => {
    const { edition } = draft.state;
    await catchUp(draft);
    if (draft.state.edition !== edition) showDraft();
  });
  addEventListener("beforeunload", (event) => draft.fault && draft.unsaved().length && event.preventDefault());
  $("points").oninput = recordPoints;
  $("comment").oninput = recordComment;
  $("comment").onblur = (event) => $("bank").contains(event.relatedTarget) || showBank();
  $("next").onclick = goOn;
  $("back").onclick = goBack;
  $("share").onclick = chooseShare;
  $("save").onclick = save;
  $("add").onclick = () => $("file").click();
  $("file").onchange = add;
  $("reload").onclick = () => location.reload();
  $("answer").onclick = zoom;
  $("turn").onclick = () => {
    turnPictures($("answer"));
    toPoints();
  };
  $("find").onchange = ({ target }) => {
    go(Number(target.value));
    target.value = "";
  };

  const { view } = draft.state;
  for (const option of ["hide", "raw"]) {
    $(option).checked = Boolean(view[option]);
    $(option).onchange = () => openAnswer(index);
  }
  // A link from the report names an answer, which may be outside the share.
  const linked = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const start = linked.question ? linked : view;
  share = new Share(data, history.state ?? view.share);
  const shown = () => share.questions.find(({ name }) => name === start.question);
  const hasStudent = ({ answers }) => !linked.student || answers.some(({ student }) => student === linked.student);
  if (linked.question && !(shown() && hasStudent(shown()))) share = new Share(data);
  openQuestion(shown() ?? share.questions[0], start.student);
}
