// A placement: its processors as cards, and the traffic between them.

/**
 * @typedef {{resource: string, text: string, share?: number, before?: number}} Gauge
 * @typedef {{name: string, count?: string, change?: "arrives" | "leaves"}} Chip
 * @typedef {{name: string, held: string, empty: boolean, gauges: Gauge[], chips: Chip[]}} Card
 * @typedef {{groups: {name: string, cards: Card[]}[], replanned: boolean, dense: boolean}} Board
 * @typedef {{names: string[], volumes: number[][], breaks: number[]}} Matrix
 */

/** @param {Gauge} gauge */
function gaugeCells({ resource, text, share, before }) {
  const bar = svg("svg"), percent = (/** @type {number} */ part) => 100 * Math.min(part, 1) + "%";
  if (share !== undefined) {
    bar.append(svg("rect", { y: 3, height: 6, rx: 3, width: "100%", fill: "var(--line)" }),
      svg("rect", { y: 3, height: 6, rx: 3, width: percent(share), fill: "var(--accent)" }));
  }
  if (before !== undefined) bar.append(svg("rect", { x: percent(before), width: 2, height: 12, fill: "var(--ink)" }));
  return [html("span", {}, resource), bar, html("span", { class: "number" }, text)];
}

/** @param {Chip} chip */
const chipItem = ({ name, count, change }) =>
  html("li", { class: change ?? "", title: name }, (change === "arrives" ? "+\u00a0" : change ? "−\u00a0" : "") + fenced(name) + (count ? " " + count : ""));

/** @param {Card} card @param {Chip[]} chips those to list @param {number} most */
function cardItem({ name, held, empty, gauges }, chips, most) {
  const items = chips.slice(0, most).map(chipItem);
  if (most > 0 && chips.length > most) items.push(html("li", { class: "more" }, `and ${numberText(chips.length - most)} more`));
  return html("article", { class: empty ? "card empty" : "card" },
    html("header", {}, html("h3", { title: name }, name), html("span", { class: "quiet" }, held)),
    html("div", { class: "gauges" }, ...gauges.flatMap(gaugeCells)),
    items.length ? html("ul", { class: "chips" }, ...items) : "");
}

/** @param {HTMLElement} host @param {Board} board */
function drawBoard(host, { groups, replanned, dense }) {
  const input = searchBox("Find a module or processor"), count = html("output"), list = html("div", { class: dense ? "dense" : "" });
  const draw = () => {
    const wanted = input.value.trim().toLowerCase();
    const matches = (/** @type {{name: string}} */ { name }) => name.toLowerCase().includes(wanted);
    const shown = groups.map(({ name, cards }) => ({
      name,
      items: cards.flatMap((card) => {
        const chips = matches(card) ? card.chips : card.chips.filter(matches);
        return matches(card) || chips.length ? [cardItem(card, chips, wanted ? 60 : dense ? 0 : 16)] : [];
      }),
    })).filter(({ items }) => items.length);
    count.value = wanted ? `${shown.flatMap(({ items }) => items).length} found` : "";
    list.replaceChildren(...shown.map(({ name, items }) =>
      html("div", { class: "group" }, name && html("h3", {}, name), html("div", { class: "cards" }, ...items))));
  };
  input.oninput = draw;
  host.append(html("div", { class: "tools" }, input, count), list);
  if (replanned) {
    host.append(legend([[swatch("var(--accent)"), "fill afterwards"], [svg("rect", { x: 16, width: 2, height: 10, fill: "var(--ink)" }), "fill before"],
      [swatch("var(--hot)"), "+ arrives; − leaves"]]));
  }
  draw();
}

/** @param {HTMLElement} host @param {Matrix} matrix */
function drawMatrix(host, { names, volumes, breaks }) {
  const most = Math.max(...volumes.map((row) => Math.max(...row))), last = names.length - 1;
  // The square root keeps light traffic visible beside the heaviest.
  const shade = (/** @type {number} */ volume) => 0.08 + 0.92 * Math.sqrt(volume / most);
  const frame = html("div");
  host.append(frame, legend([0.01, 0.25, 1].map((share) =>
    [filled(swatch("var(--accent)"), { opacity: shade(share * most) }, []), tickText(+(share * most).toPrecision(3))])));
  responsive(frame, (width) => {
    const nameWidth = Math.min(width < 400 ? 70 : 120, widest(names)), left = nameWidth + 10;
    const cell = Math.min(64, (Math.min(width, 680) - left) / names.length), side = cell * names.length, gap = cell > 12 ? 2 : 0;
    const level = nameWidth < cell, top = level ? 20 : left;
    const cursor = svg("rect", { width: cell - gap, height: cell - gap, fill: "none" });
    const picture = svg("svg", { width: left + side, height: top + side, role: "img", "aria-label": "Traffic from each row's processor to each column's" },
      svg("rect", { x: left, y: top, width: side - gap, height: side - gap, fill: "var(--well)" }));
    names.forEach((name, i) => {
      const middle = (i + 0.5) * cell, text = fitted(name, nameWidth);
      if (i % Math.ceil(14 / cell) === 0) {
        picture.append(svg("text", { x: left - 6, y: top + middle + 3, "text-anchor": "end" }, text),
          svg("text", level ? { x: left + middle, y: 13, "text-anchor": "middle" } : { transform: `translate(${left + middle + 3} ${top - 6}) rotate(-90)` }, text));
      }
      volumes[i].forEach((volume, j) => {
        if (!volume) return;
        const x = left + j * cell, y = top + i * cell;
        picture.append(svg("rect", { x, y, width: cell - gap, height: cell - gap, fill: "var(--accent)", opacity: shade(volume) }));
        if (cell < 40) return;
        const label = svg("text", { x: x + cell / 2 - 1, y: y + cell / 2 + 3, "text-anchor": "middle" }, tickText(+volume.toPrecision(3)));
        label.style.fill = shade(volume) > 0.7 ? "var(--card)" : "var(--ink)";
        picture.append(label);
      });
    });
    const lines = breaks.map((i) => `M${left} ${top + i * cell - gap / 2}h${side}M${left + i * cell - gap / 2} ${top}v${side}`);
    picture.append(svg("path", { d: lines.join(""), stroke: "var(--quiet)", opacity: 0.5 }), cursor);
    let from = 0, to = 0;
    const show = (/** @type {number} */ column, /** @type {number} */ row) => {
      [from, to] = [clamp(row, 0, last), clamp(column, 0, last)];
      const box = picture.getBoundingClientRect(), x = left + to * cell, y = top + from * cell;
      filled(cursor, { x, y, stroke: "var(--ink)" }, []);
      showTip(box.left + x + cell, box.top + y + cell / 2, `${fenced(names[from])} → ${names[to]}`, [`volume ${numberText(volumes[from][to])}`]);
    };
    explorable(picture, (x, y) => show(Math.floor((x - left) / cell), Math.floor((y - top) / cell)), (dx, dy) => show(to + dx, from + dy));
    frame.replaceChildren(picture);
  });
}
