// Line charts and box plots.

/**
 * @typedef {{label: string, log?: boolean, percent?: boolean, zero?: boolean}} Axis
 * @typedef {{name: string, points: [number, number][]}} Series
 * @typedef {{at: number, label: string}} Mark
 * @typedef {{x: Axis, y: Axis, series: Series[], steps?: boolean, strips?: boolean, marks: Mark[]}} Lines
 * @typedef {{name: string, values: number[], quartiles: number[], note: string}} Box
 * @typedef {{boxes: Box[], marks: Mark[]}} Boxes
 */

const hues = 8;

/** Each series has a dash as well as a hue, so that neither is needed alone. @param {number} index */
const strokeOf = (index) => ({
  class: "series",
  stroke: `var(--s${index % hues})`,
  "stroke-dasharray": ["none", "7 3", "2 3", "9 3 2 3", "12 4"][index % 5],
});

/** @param {number} low @param {number} high powers of ten @param {number} count */
function logTicks(low, high, count) {
  if (high - low < 0.7) return ticks(10 ** low, 10 ** high, Math.min(count, 4));
  const factors = 3 * (high - low) <= count || high - low < 2 ? [1, 2, 5] : [1], first = Math.floor(low);
  return Array.from({ length: Math.floor(high) - first + 1 }, (_, i) => factors.map((factor) => factor * 10 ** (first + i)))
    .flat().filter((value) => value >= 10 ** low && value <= 10 ** high);
}

/** Maps values to pixels. @param {Axis} axis @param {number[]} values @param {number} from @param {number} to @param {number} spacing */
function scale(axis, values, from, to, spacing) {
  const warp = axis.log ? Math.log10 : Number;
  let low = warp(values.reduce((a, b) => Math.min(a, b), axis.zero ? 0 : Infinity));
  let high = warp(values.reduce((a, b) => Math.max(a, b), -Infinity));
  if (high - low <= 1e-9 * Math.abs(high)) {
    const margin = Math.abs(high) / 20 || 1;
    [low, high] = [axis.zero ? 0 : low - margin, high + margin];
  }
  const count = Math.max(2, Math.abs(to - from) / spacing);
  return {
    at: (/** @type {number} */ value) => from + ((warp(value) - low) / (high - low)) * (to - from),
    ticks: (axis.log ? logTicks : ticks)(low, high, count),
    text: (/** @type {number} */ value, write = tickText) => (axis.percent ? write(+(100 * value).toPrecision(4)) + "%" : write(value)),
  };
}

/** @param {Scale} x @param {Mark[]} marks @param {number} top @param {number} bottom @param {number} width */
function horizontalAxis(x, marks, top, bottom, width) {
  return [
    ...x.ticks.flatMap((value) => [
      svg("path", { class: "grid", d: `M${x.at(value)} ${top}V${bottom + 4}` }),
      svg("text", { x: x.at(value), y: bottom + 17, "text-anchor": "middle" }, x.text(value)),
    ]),
    ...marks.flatMap(({ at, label }, i) => {
      const flipped = x.at(at) > 0.7 * width;
      return [
        svg("path", { class: "mark", d: `M${x.at(at)} ${top - 14}V${bottom}` }),
        svg("text", { class: "strong", x: x.at(at) + (flipped ? -5 : 5), y: top - 5 + 16 * i, "text-anchor": flipped ? "end" : "start" }, label),
      ];
    }),
  ];
}

/** @typedef {ReturnType<typeof scale>} Scale */

/** @param {Lines} chart @param {Scale} x @param {Scale} y @param {number} left @param {number} right */
function overlaid(chart, x, y, left, right) {
  return [
    ...y.ticks.flatMap((value) => [
      svg("path", { class: "grid", d: `M${left} ${y.at(value)}H${right}` }),
      svg("text", { x: left - 8, y: y.at(value) + 4, "text-anchor": "end" }, y.text(value)),
    ]),
    ...chart.series.flatMap(({ points }, i) => {
      const d = points.map(([a, b], n) => (n && chart.steps ? `H${x.at(a)}V${y.at(b)}` : `${n ? "L" : "M"}${x.at(a)} ${y.at(b)}`));
      const dotted = points.slice(chart.steps || points.length > 32 ? -1 : 0);
      return [svg("path", { d: d.join(""), ...strokeOf(i) }), ...dotted.map(([a, b]) => svg("circle", { cx: x.at(a), cy: y.at(b), r: 3, fill: strokeOf(i).stroke }))];
    }),
  ];
}

/** @param {Lines} chart @param {Scale} x @param {number} left @param {number} right @param {number} top @param {number} bottom */
function inStrips({ series }, x, left, right, top, bottom) {
  const pitch = (bottom - top) / series.length;
  return series.flatMap(({ name, points }, i) => {
    const base = top + pitch * (i + 1), outline = points.map(([a, share]) => `L${x.at(a)} ${base - share * (pitch - 2)}`).join("");
    return [
      svg("path", { class: "grid", d: `M${left} ${base}H${right}` }),
      svg("path", { d: `M${left} ${base}${outline}V${base}`, fill: "var(--accent)" }),
      svg("text", { x: left - 8, y: base - 5, "text-anchor": "end" }, name),
    ];
  });
}

/** @param {HTMLElement} host @param {Lines} chart */
function drawLines(host, chart) {
  const frame = html("div"), height = 260, top = 28, bottom = height - 40;
  const points = chart.series.flatMap((series) => series.points);
  const xs = [...new Set(points.map(([x]) => x))].sort((a, b) => a - b);
  host.append(frame, chart.strips ? "" : legend(chart.series.map(({ name }, i) => [svg("path", { d: "M0 5H20", ...strokeOf(i) }), name])));
  responsive(frame, (width) => {
    const y = scale(chart.y, points.map(([, y]) => y).concat(chart.y.percent ? [1] : []), bottom - (chart.y.zero ? 0 : 8), top + 4, 36);
    const labels = chart.strips ? chart.series.map(({ name }) => name) : y.ticks.map((value) => y.text(value));
    const left = 14 + widest(labels), right = width - 18;
    const x = scale(chart.x, xs, left, right, 70);
    const cursor = svg("path", { class: "mark" });
    const picture = svg("svg", { width, height, role: "img", "aria-label": `${chart.y.label} against ${chart.x.label}` },
      ...horizontalAxis(x, chart.marks, top, bottom, width),
      ...(chart.strips ? inStrips(chart, x, left, right, top, bottom) : overlaid(chart, x, y, left, right)),
      svg("text", { y: 10 }, chart.y.label),
      svg("text", { x: (left + width) / 2, y: height - 4, "text-anchor": "middle" }, chart.x.label),
      cursor);
    let shown = -1;
    const show = (/** @type {number} */ index) => {
      const at = xs[(shown = clamp(index, 0, xs.length - 1))], box = picture.getBoundingClientRect();
      cursor.setAttribute("d", `M${x.at(at)} ${top}V${bottom}`);
      showTip(box.left + x.at(at), box.top + top, `${chart.x.label}: ${x.text(at, numberText)}`, chart.series.flatMap(({ name, points }) =>
        points.filter(([a]) => a <= at).slice(-1).map(([, b]) => `${fenced(name)}: ${y.text(b, numberText)}`)));
    };
    const nearest = (/** @type {number} */ pixel) =>
      xs.reduce((best, value, i) => (Math.abs(x.at(value) - pixel) < Math.abs(x.at(xs[best]) - pixel) ? i : best), 0);
    explorable(picture, (pixel) => show(nearest(pixel)), (dx) => show(shown + dx));
    frame.replaceChildren(picture);
  });
}

/** @param {HTMLElement} host @param {Boxes} chart */
function drawBoxes(host, { boxes, marks }) {
  const top = 22, pitch = clamp(220 / boxes.length, 34, 72), bottom = top + pitch * boxes.length;
  responsive(host, (width) => {
    const nameWidth = Math.min(width / 3, widest(boxes.flatMap(({ name, note }) => [name, note])));
    const x = scale({ label: "" }, [...boxes.flatMap((box) => box.values), ...marks.map((mark) => mark.at)], nameWidth + 20, width - 24, 80);
    const picture = svg("svg", { width, height: bottom + 24, role: "img", "aria-label": "Box plots of the objective" },
      ...horizontalAxis(x, marks, top, bottom, width));
    boxes.forEach(({ name, values, quartiles, note }, i) => {
      const y = top + pitch * (i + 0.5), { stroke } = strokeOf(i);
      picture.append(svg("text", { y: y + (note ? -2 : 4), class: "strong" }, fitted(name, nameWidth)), svg("text", { y: y + 12 }, note));
      if (!values.length) return;
      const [least, lower, median, upper, most] = quartiles.map(x.at);
      picture.append(
        svg("path", { d: `M${least} ${y}H${lower}M${upper} ${y}H${most}`, stroke }),
        svg("rect", { x: lower, y: y - 8, width: upper - lower, height: 16, rx: 2, stroke, fill: stroke, "fill-opacity": 0.18 }),
        svg("path", { d: `M${median} ${y - 9}v18`, stroke, "stroke-width": 3 }),
        ...values.map((value) => svg("circle", { cx: x.at(value), cy: y, r: 2.5, fill: stroke, opacity: 0.7 })));
    });
    let shown = -1;
    const show = (/** @type {number} */ index) => {
      const { name, quartiles } = boxes[(shown = clamp(index, 0, boxes.length - 1))], box = picture.getBoundingClientRect();
      const names = ["best", "lower quartile", "median", "upper quartile", "worst"];
      showTip(box.left + width / 2, box.top + top + pitch * shown + 20, name, quartiles.map((value, i) => `${names[i]}: ${numberText(value)}`));
    };
    explorable(picture, (_, y) => show(Math.floor((y - top) / pitch)), (_, dy) => show(shown + dy));
    host.replaceChildren(picture);
  });
}
