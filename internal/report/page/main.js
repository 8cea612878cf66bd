// Lays the page out from its data, whose shapes are those of the Go types of the same names.

/**
 * @typedef {{rows: string[][], align: string}} Table
 * @typedef {{title: string, about: string, wide?: boolean, gantt?: Gantt, graph?: Graph, board?: Board,
 *   matrix?: Matrix, lines?: Lines, boxes?: Boxes, table?: Table}} Section
 * @typedef {{title: string, lead: string, figures: string[][], notes: string[], sections: Section[]}} Page
 */

/** @param {HTMLElement} host @param {Table} table */
function drawTable(host, { rows: [head, ...body], align }) {
  const row = (/** @type {"th" | "td"} */ tag, /** @type {string[]} */ cells) =>
    html("tr", {}, ...cells.map((text, i) => html(tag, align[i] === "l" ? {} : { class: "number" }, text)));
  const rows = html("tbody");
  for (const cells of body) rows.append(row("td", cells)); // too many, perhaps, for the arguments of one call
  host.append(html("div", { class: "scroll", tabindex: 0 }, html("table", {}, html("thead", {}, row("th", head)), rows)));
}

/** @param {Page} page */
function drawPage({ title, lead, figures, notes, sections }) {
  const hosts = sections.map(() => html("div")), schedule = sections.find((section) => section.gantt)?.gantt;
  // The scroll bar comes first, so that the charts measure the width that they will keep.
  document.documentElement.style.overflowY = "scroll";
  document.body.append(
    html("header", {}, html("p", { class: "brand" }, "placespan"), html("h1", {}, title), html("p", { class: "lead" }, lead),
      html("dl", { class: "figures" }, ...figures.map(([label, value, remark]) =>
        html("div", {}, html("dt", {}, label), html("dd", { class: "value" }, value), html("dd", { class: "quiet" }, remark)))),
      ...notes.map((note) => html("p", { class: "note" }, note))),
    html("main", {}, ...sections.map(({ title, about, wide }, i) =>
      html("section", wide ? { class: "wide" } : {}, html("h2", {}, title), html("p", { class: "quiet" }, about), hosts[i]))),
    tip);
  sections.forEach(({ gantt, graph, board, matrix, lines, boxes, table }, i) => {
    if (gantt) new GanttView(hosts[i], gantt);
    if (graph && schedule) drawGraph(hosts[i], graph, schedule);
    if (board) drawBoard(hosts[i], board);
    if (matrix) drawMatrix(hosts[i], matrix);
    if (lines) drawLines(hosts[i], lines);
    if (boxes) drawBoxes(hosts[i], boxes);
    if (table) drawTable(hosts[i], table);
  });
  addEventListener("scroll", hideTip);
}

drawPage(JSON.parse(document.getElementById("data")?.textContent ?? ""));
