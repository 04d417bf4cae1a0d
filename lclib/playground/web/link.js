// Links, read and written (see link.py and packing.py, which supply `format`).
// A link picks from lists of values, and gives numbers and names that stay text, so nothing in it can run.

import { dealt, isDealt } from "./run.js";
import { PLAIN } from "./units.js";

export class DamagedLink extends Error {}

const checksum = (codes, { modulus }) => codes.reduce((total, code) => (31 * total + code + 1) % modulus, 0);

export function packPoints(points, format) {
  const codes = points.map(({ x, label }) => x.reduce((code, value) => 201 * code + Math.round(100 * value) + 100, label));
  const group = (code) => [62 ** 2, 62, 1].map((place) => format.symbols[Math.floor(code / place) % 62]).join("");
  return [...codes, checksum(codes, format)].map(group).join("");
}

export function unpackPoints(text, format) {
  if (text.length > 3 * format.mostPoints + 3) throw new DamagedLink(`it has more than ${format.mostPoints} points`);
  const groups = /^([0-9A-Za-z]{3})+$/.test(text) ? text.match(/.../g) : [];
  const codes = groups.map((group) => [...group].reduce((code, symbol) => 62 * code + format.symbols.indexOf(symbol), 0));
  if (codes.pop() !== checksum(codes, format) || codes.some((code) => code >= 4 * 201 ** 2)) {
    throw new DamagedLink("its points are cut short or altered");
  }
  const coordinate = (code) => ((Math.floor(code) % 201) - 100) / 100;
  return codes.map((code) => ({ x: [coordinate(code / 201), coordinate(code)], label: Math.floor(code / 201 ** 2) }));
}

const NAMES = ["x1", "x2", "label", "class0", "class1", "class2", "class3"];
const SECOND = ["scale", ...NAMES, "split"]; // the fields that v=2 adds
const namesOf = ({ columns, classes }) => [...columns, ...classes];

function readUnits(fields, { longestName }) {
  if (!["scale", ...NAMES].some((name) => fields.has(name))) return null;
  const names = NAMES.map((name, i) => fields.get(name) ?? namesOf(PLAIN)[i]);
  if (!names.every((name) => name && [...name].length <= longestName && [...name].every((letter) => letter >= " "))) {
    throw new DamagedLink(`a name must be one line of 1 to ${longestName} characters`);
  }
  const texts = fields.get("scale")?.split(",");
  const axes = texts ? [0, 2].map((i) => ({ centre: Number(texts[i]), step: Number(texts[i + 1]) })) : PLAIN.axes;
  const written = !texts || (texts.length === 4 && texts.every((text) => /^-?\d+(\.\d+)?(e-?\d+)?$/.test(text)));
  if (!written || !axes.every(({ centre, step }) => 1e-200 < step && step < 1e200 && Math.abs(centre) < 1e13 * step)) {
    throw new DamagedLink("its scale must be a centre and a step for each axis");
  }
  return { columns: names.slice(0, 3), classes: names.slice(3), axes };
}

function readSplit(text, points) {
  const marked = points.map((point, i) => ({ ...point, held: Boolean(parseInt(text[i >> 2], 16) & (8 >> i % 4)) }));
  const trained = new Set(marked.filter(({ held }) => !held).map(({ label }) => label));
  if (/^[0-9a-f]*$/.test(text) && text.length === Math.ceil(points.length / 4) && points.every(({ label }) => trained.has(label))) {
    return marked;
  }
  throw new DamagedLink("its split does not suit its points");
}

/**
 * The settings, points and units of a link. If the points are its own, `settings.data` is null.
 * `units` is null unless they came from a table.
 */
export function readLink(link, format) {
  const pairs = [...new URLSearchParams(link.split("#").at(-1).trim())];
  const fields = new Map(pairs);
  const version = fields.get("v");
  if (fields.size < pairs.length) throw new DamagedLink("it gives a setting twice");
  if (version !== "1" && version !== "2") throw new DamagedLink("it does not say v=1 or v=2, the versions that this book knows");
  if (fields.has("data") && fields.has("points")) throw new DamagedLink("it has both data and points");
  if (version === "2" && !fields.has("points")) throw new DamagedLink("it is cut short before its points");
  const settings = Object.fromEntries(Object.entries(format.settings).map(([name, setting]) => [name, setting.default]));
  for (const [name, text] of fields) {
    if (name === "v" || name === "points" || (version === "2" && SECOND.includes(name))) continue;
    if (!Object.hasOwn(format.settings, name)) throw new DamagedLink(`there is no setting “${name.slice(0, 20)}”`);
    const { values } = format.settings[name];
    settings[name] = values.find((value) => `${value}` === text);
    if (settings[name] === undefined) throw new DamagedLink(`${name} must be one of ${values.join(", ")}`);
  }
  if (fields.has("points")) settings.data = null;
  const bare = unpackPoints(fields.get("points") ?? format.sets[settings.data], format);
  const points = fields.has("split") ? readSplit(fields.get("split"), bare) : dealt(bare, settings.held);
  return { settings, points, units: readUnits(fields, format) };
}

/** A name in letters, digits and per cent signs alone, which is safe in Markdown and in Python's quotes. */
const escaped = (name) => encodeURIComponent(name).replace(/[^%\w.-]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);

function unitFields(units) {
  const names = namesOf(units).flatMap((name, i) => (name === namesOf(PLAIN)[i] ? [] : [[NAMES[i], escaped(name)]]));
  return [...names, ["scale", `${units.axes.flatMap(({ centre, step }) => [centre, step])}`.replaceAll("+", "")]];
}

function splitField(points) {
  const bits = points.map(({ held }) => Number(held)).join("");
  return ["split", bits.replace(/.{1,4}/g, (four) => parseInt(four.padEnd(4, "0"), 2).toString(16))];
}

/** The shortest link, in the oldest version that can say it. The points come last, where their checksum shows a lost end. */
export function writeLink({ settings, points, units }, format) {
  const changed = Object.entries(settings).filter(([name, value]) => value !== null && value !== format.settings[name].default);
  const second = [...(units ? unitFields(units) : []), ...(isDealt(points, settings.held) ? [] : [splitField(points)])];
  const own = settings.data ? [] : [["points", packPoints(points, format)]];
  return [["v", second.length ? 2 : 1], ...changed, ...second, ...own].map((field) => field.join("=")).join("&");
}
