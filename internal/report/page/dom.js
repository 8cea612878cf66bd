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

const ruler = /** @type {CanvasRenderingContext2D} */ (html("canvas").getContext("2d"));
ruler.font = "12px " + getComputedStyle(document.body).fontFamily;

/** The pixels that a label takes. @param {string} text */
const textWidth = (text) => ruler.measureText(text).width;

/** The pixels of the widest label, going by the longest few. @param {string[]} texts */
const widest = (texts) => Math.max(0, ...[...texts].sort((a, b) => b.length - a.length).slice(0, 200).map(textWidth));

/** Cuts the middle out of a name until it fits, or gives nothing if too little is left. @param {string} text @param {number} room in pixels */
function fitted(text, room) {
  const width = textWidth(text);
  if (width <= room) return text;
  const letters = [...text], fewest = 4;
  for (let kept = Math.floor((letters.length * room) / width); kept >= fewest; kept--) {
    const cut = letters.slice(0, Math.ceil(kept / 2)).join("") + "…" + letters.slice(-Math.floor(kept / 2)).join("");
    if (textWidth(cut) <= room) return cut;
  }
  return "";
}

/** Keeps a right-to-left name from reversing the numbers and names that follow it. @param {string} name */
const fenced = (name) => (/[\u0590-\u08ff]/.test(name) ? name + "\u200e" : name);

const usual = new Intl.NumberFormat("en", { maximumSignificantDigits: 6 });
const precise = new Intl.NumberFormat("en", { maximumSignificantDigits: 15 });
const compact = new Intl.NumberFormat("en", { maximumSignificantDigits: 6, notation: "compact" });

/** Writes with an exponent what the terminal does. @param {number} value @param {Intl.NumberFormat} format @param {number} digits */
const written = (value, format, digits) =>
  value && (Math.abs(value) < 1e-4 || Math.abs(value) >= 1e15) ? Number(value.toPrecision(digits)).toExponential() : format.format(value);

/** @param {number} value */
const numberText = (value) => (Math.abs(value) >= 1e5 ? written(Math.round(value), precise, 6) : written(value, usual, 6));

/** A time with the digits that the deepest zoom tells apart. @param {number} value */
const timeText = (value) => written(Number(value.toPrecision(12)), precise, 12);

/** @param {number} value */
const tickText = (value) => (Math.abs(value) >= 1e4 ? written(value, compact, 6) : timeText(value));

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
