// Small helpers. Text enters the page only through `append` and `textContent`.
/* exported byId, html, svg, grouped, counted, colour, lastIndexUpTo, seriesSign */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page lacks #${id}`);
  return element;
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 * @returns {T}
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function html(tag, attributes = {}, children = []) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function svg(tag, attributes = {}, children = []) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {number} number */
function grouped(number) {
  return number.toLocaleString("en-US");
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** The style's live values, which follow the light or dark scheme. */
const theme = getComputedStyle(document.documentElement);

/** @param {string} name */
function colour(name) {
  return theme.getPropertyValue(`--${name}`).trim();
}

/**
 * The place of the last item whose key is at most `limit`, or -1. The keys must rise.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} key
 * @param {number} limit
 */
function lastIndexUpTo(items, key, limit) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (key(items[middle]) <= limit) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/**
 * The mark by which a row is known everywhere.
 * @param {{sign: Sign}} row
 */
function seriesSign({ sign }) {
  return svg("svg", { class: "sign", viewBox: "-6 -6 12 12", "aria-hidden": "true" }, [svg("path", { d: sign.shape, fill: sign.colour })]);
}
