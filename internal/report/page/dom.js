// What every view draws with. Text enters the page only as text nodes, never as markup.
"use strict";

/** @typedef {Record<string, string | number>} Attributes */

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {(Node | string)[]} children */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @template {keyof HTMLElementTagNameMap} K @param {K} tag @param {Attributes} attributes @param {(Node | string)[]} children */
function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/** @template {keyof SVGElementTagNameMap} K @param {K} tag @param {Attributes} attributes @param {(Node | string)[]} children */
function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} label @param {() => void} action @param {Attributes} attributes */
function button(label, action, attributes = {}) {
  const element = html("button", attributes, label);
  element.onclick = action;
  return element;
}

/** @param {string} label */
const searchBox = (label) => html("input", { type: "search", placeholder: label, "aria-label": label });

/** @param {[SVGElement, string][]} entries a swatch, and what it means */
const legend = (entries) => html("ul", { class: "legend" },
  ...entries.map(([swatch, name]) => html("li", {}, svg("svg", { width: 20, height: 10 }, swatch), name)));

/** @param {string} fill */
const swatch = (fill) => svg("rect", { width: 20, height: 10, rx: 2, fill });

/** @param {number} value @param {number} low @param {number} high */
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** @param {string} text @param {number} length */
const shortened = (text, length) =>
  text.length <= length ? text : text.slice(0, Math.ceil((length - 1) / 2)) + "…" + text.slice(text.length - Math.floor((length - 1) / 2));

const usual = new Intl.NumberFormat("en", { maximumSignificantDigits: 6 });
const precise = new Intl.NumberFormat("en", { maximumSignificantDigits: 12 });
const compact = new Intl.NumberFormat("en", { maximumSignificantDigits: 6, notation: "compact" });

/** @param {number} value */
const numberText = (value) => (Math.abs(value) >= 1e5 ? precise.format(Math.round(value)) : usual.format(value));

/** @param {number} value */
const tickText = (value) => (Math.abs(value) >= 1e4 ? compact : precise).format(value);

/** Round values from low to high, about so many. @param {number} low @param {number} high @param {number} count */
function ticks(low, high, count) {
  const rough = (high - low) / Math.max(count, 1), power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10), first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step + 1e-9) - first + 1 }, (_, i) => (first + i) * step + 0);
}

/** Draws now and whenever the width changes. @param {HTMLElement} host @param {(width: number) => void} draw */
function responsive(host, draw) {
  let width = host.clientWidth;
  draw(width);
  addEventListener("resize", () => host.clientWidth !== width && draw((width = host.clientWidth)));
}

const tip = html("div", { class: "tip", role: "status", hidden: "" });

/** @param {number} x @param {number} y in the window @param {string} title @param {string[]} lines */
function showTip(x, y, title, lines) {
  tip.replaceChildren(html("b", {}, title), lines.join("\n"));
  tip.hidden = false;
  tip.style.left = "0";
  tip.style.left = clamp(x + 14, 4, innerWidth - tip.offsetWidth - 20) + "px";
  tip.style.top = (y + tip.offsetHeight + 20 < innerHeight ? y + 16 : Math.max(4, y - tip.offsetHeight - 10)) + "px";
}

function hideTip() {
  tip.hidden = true;
}

/** @type {Record<string, [number, number] | undefined>} */
const arrowKeys = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Lets a picture be read by pointer and by arrow keys alike.
 * @param {SVGSVGElement} picture
 * @param {(x: number, y: number) => void} point
 * @param {(dx: number, dy: number) => void} step
 */
function explorable(picture, point, step) {
  picture.setAttribute("tabindex", "0");
  picture.onpointermove = picture.onpointerdown = (event) => {
    const box = picture.getBoundingClientRect();
    point(event.clientX - box.left, event.clientY - box.top);
  };
  picture.onkeydown = (event) => {
    const move = arrowKeys[event.key];
    if (!move) return;
    event.preventDefault();
    step(...move);
  };
  picture.onpointerleave = picture.onblur = hideTip;
}
