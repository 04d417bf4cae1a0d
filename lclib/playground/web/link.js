// Links, read and written (see link.py and packing.py, which supply `format`).
// A link only picks from lists of values and gives numbers, so nothing in it can run.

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

/** The settings and points of a link. If the points are its own, `settings.data` is null. */
export function readLink(link, format) {
  const pairs = [...new URLSearchParams(link.split("#").at(-1).trim())];
  const fields = new Map(pairs);
  if (fields.size < pairs.length) throw new DamagedLink("it gives a setting twice");
  if (fields.get("v") !== format.version) {
    throw new DamagedLink(`it does not say v=${format.version}, the only version that this book knows`);
  }
  if (fields.has("data") && fields.has("points")) throw new DamagedLink("it has both data and points");
  const settings = Object.fromEntries(Object.entries(format.settings).map(([name, setting]) => [name, setting.default]));
  for (const [name, text] of fields) {
    if (name === "v" || name === "points") continue;
    if (!Object.hasOwn(format.settings, name)) throw new DamagedLink(`there is no setting “${name.slice(0, 20)}”`);
    const { values } = format.settings[name];
    settings[name] = values.find((value) => `${value}` === text);
    if (settings[name] === undefined) throw new DamagedLink(`${name} must be one of ${values.join(", ")}`);
  }
  if (fields.has("points")) settings.data = null;
  return { settings, points: unpackPoints(fields.get("points") ?? format.sets[settings.data], format) };
}

/** The shortest link. The points come last, where their checksum shows if the end is lost. */
export function writeLink({ settings, points }, format) {
  const changed = Object.entries(settings).filter(([name, value]) => value !== null && value !== format.settings[name].default);
  const own = settings.data ? [] : [["points", packPoints(points, format)]];
  return [["v", format.version], ...changed, ...own].map((field) => field.join("=")).join("&");
}
