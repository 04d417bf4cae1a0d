// Small tools for every page and widget.

export function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) node.setAttribute(name, value);
  }
  node.append(...children.filter((child) => child != null)); // strings stay text
  return node;
}

/** An HTML element. An attribute that is a function, such as `onclick`, is a listener. */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** A widget's root. JupyterLab takes keys for its shortcuts unless the focused element opts out. */
export function widgetRoot(name, ...children) {
  const onfocusin = ({ target }) => target.setAttribute("data-lm-suppress-shortcuts", "true");
  return html("div", { class: `${name} lc-widget mathjax_ignore`, onfocusin }, ...children);
}

export function reducedMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** The data that Python wrote as JSON, gzipped, in base64. */
export function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}
