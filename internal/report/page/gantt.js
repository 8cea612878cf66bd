// A Gantt chart's controls: zoom, search, selection, and the panel that tells of the selected task.

const listedEdges = 8, drawnEdges = 500;

class GanttView {
  /** @param {HTMLElement} host @param {Gantt} data */
  constructor(host, data) {
    this.data = data;
    this.canvas = html("canvas", { class: "gantt", tabindex: 0, role: "application", "aria-label": "Gantt chart. Arrow keys select a task; plus and minus zoom." });
    this.timeline = new Timeline(data, this.canvas);
    this.detail = html("div", { class: "detail", "aria-live": "polite" });
    this.zoomText = html("span", { id: "zoom", class: "quiet" });
    host.append(
      html("div", { class: "tools" }, ...this.search(), this.zoomText,
        button("−", () => this.zoomBy(1 / 2), { "aria-label": "Zoom out" }),
        button("+", () => this.zoomBy(2), { "aria-label": "Zoom in" }),
        button("Fit", () => this.zoomBy(0), { "aria-label": "Fit the whole schedule" })),
      this.canvas,
      legend([[swatch("var(--task)"), "task"], [swatch("var(--hot)"), "critical chain"],
        [svg("path", { d: "M0 8H20", stroke: "var(--hot)", "stroke-width": 3 }), "it waits for a processor"],
        [svg("path", { d: "M0 5H20", stroke: "var(--ink)", "stroke-width": 1.5 }), "selected task's transfers; dotted while the data waits"]]),
      this.detail);
    this.followPointer();
    this.canvas.onkeydown = (event) => this.press(event);
    this.select(-1);
    responsive(host, (width) => this.timeline.resize(width));
    matchMedia("(prefers-color-scheme: dark)").onchange = () => this.timeline.paint();
    addEventListener("choose", (event) => {
      this.choose(/** @type {CustomEvent<number>} */ (event).detail);
      this.canvas.focus();
    });
  }

  /** @param {number} factor @param {number} [x] @param {number} [y] */
  zoomBy(factor, x, y) {
    this.timeline.zoomBy(factor, x, y);
    this.zoomText.textContent = this.timeline.zoom > 1 ? numberText(+this.timeline.zoom.toPrecision(2)) + "×" : "";
  }

  search() {
    const { name, start } = this.data, input = searchBox("Find a task"), count = html("output");
    /** @type {number[]} */
    let matches = [];
    let shown = -1;
    input.oninput = () => {
      const wanted = input.value.trim().toLowerCase(), found = new Uint8Array(name.length);
      matches = wanted ? [...name.keys()].filter((task) => name[task].toLowerCase().includes(wanted)) : [];
      const inexact = (/** @type {number} */ task) => Number(name[task].length > wanted.length);
      matches.sort((a, b) => inexact(a) - inexact(b) || start[a] - start[b]);
      for (const task of matches) found[task] = 1;
      shown = -1;
      count.value = wanted && `${numberText(matches.length)} found`;
      this.timeline.found = wanted ? found : null;
      this.timeline.repaint();
    };
    input.onkeydown = (event) => {
      if (event.key !== "Enter" || !matches.length) return;
      shown = (event.shiftKey ? Math.max(shown, 0) - 1 + matches.length : shown + 1) % matches.length;
      count.value = `${numberText(shown + 1)} of ${numberText(matches.length)}`;
      this.choose(matches[shown]);
    };
    return [input, count];
  }

  followPointer() {
    const { canvas, timeline } = this;
    /** @type {PointerEvent | null} */
    let held = null;
    let dragged = 0;
    canvas.onpointerdown = (event) => {
      [held, dragged] = [event, 0];
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = (event) => {
      const task = held ? -1 : timeline.taskAt(event.offsetX, event.offsetY);
      if (task < 0) hideTip();
      else showTip(event.clientX, event.clientY, this.data.name[task], this.facts(task));
      if (held?.pointerId !== event.pointerId) return;
      const dx = held.clientX - event.clientX, dy = held.clientY - event.clientY;
      [held, dragged] = [event, dragged + Math.hypot(dx, dy)];
      timeline.pan(dx, dy);
    };
    canvas.onlostpointercapture = () => (held = null);
    canvas.onpointerleave = hideTip;
    canvas.onclick = (event) => dragged < 5 && this.select(timeline.taskAt(event.offsetX, event.offsetY));
    canvas.ondblclick = (event) => this.zoomBy(3, event.offsetX, event.offsetY);
    // A plain wheel keeps scrolling the page. A pinch on a touchpad comes with Ctrl.
    canvas.addEventListener("wheel", (event) => {
      if (event.ctrlKey || event.metaKey) this.zoomBy(2 ** clamp(-event.deltaY / 80, -1, 1), event.offsetX, event.offsetY);
      else if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) timeline.pan(event.deltaX, 0);
      else return;
      event.preventDefault();
    }, { passive: false });
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const move = arrowKeys[event.key], factor = { "+": 2, "=": 2, "-": 1 / 2, 0: 0 }[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (move && event.shiftKey) this.timeline.pan(120 * move[0], 120 * move[1]);
    else if (move) this.step(...move);
    else if (factor !== undefined) this.zoomBy(factor);
    else if (event.key === "Escape") this.select(-1);
    else return;
    if (factor && this.timeline.selected >= 0) this.choose(this.timeline.selected);
    event.preventDefault();
  }

  /** Selects a neighbour in time, or in the next row that has tasks. @param {number} dx @param {number} dy */
  step(dx, dy) {
    const { timeline, data: { tracks, start, end, chain } } = this, { selected } = timeline;
    if (selected < 0) return this.choose(chain[0] ?? 0);
    const row = timeline.rowOf[selected];
    if (dx) {
      const tasks = tracks.filter((track) => track.row === row).flatMap((track) => track.tasks).sort((a, b) => start[a] - start[b]);
      return this.choose(tasks[tasks.indexOf(selected) + dx] ?? selected);
    }
    const next = tracks.filter((track) => Math.sign(track.row - row) === dy).at(dy > 0 ? 0 : -1);
    if (next) this.choose(timeline.nearest(next.row, (start[selected] + end[selected]) / 2, Infinity));
  }

  /** Selects a task that may be out of view. @param {number} task */
  choose(task) {
    this.timeline.reveal(task);
    this.zoomBy(1);
    this.select(task);
  }

  /** @param {number} task or -1 for none */
  select(task) {
    const { timeline, data: { name, edges: { from, to } } } = this;
    /** @type {number[][]} */
    const [incoming, outgoing] = [[], []];
    for (let edge = 0; edge < from.length; edge++) {
      if (to[edge] === task) incoming.push(edge);
      if (from[edge] === task) outgoing.push(edge);
    }
    incoming.sort((a, b) => this.arrival(b) - this.arrival(a));
    timeline.selected = task;
    timeline.transfers = [...incoming.slice(0, drawnEdges), ...outgoing.slice(0, drawnEdges)];
    timeline.repaint();
    if (task < 0) {
      this.detail.replaceChildren(html("p", { class: "quiet" },
        "Select a task to see its transfers. Double-click or Ctrl + wheel zooms, and dragging pans. Keys: arrows select, + and − zoom, 0 fits."));
      return;
    }
    this.detail.replaceChildren(
      html("div", {}, html("h3", { id: "selected" }, name[task]), ...this.facts(task).map((fact) => html("p", { class: "quiet" }, fact))),
      this.edgeList("Waits for", incoming, from), this.edgeList("Comes before", outgoing, to));
  }

  /** @param {number} edge */
  arrival(edge) { return this.data.end[this.data.edges.from[edge]] + this.data.edges.delay[edge]; }

  /** @param {number} task */
  facts(task) {
    const { start, end, processor, processors } = this.data;
    return [
      `on ${processors[processor[task]]}${this.timeline.critical[task] ? ", in the critical chain" : ""}`,
      `from ${numberText(start[task])} to ${numberText(end[task])}, takes ${numberText(end[task] - start[task])}`,
    ];
  }

  /** @param {string} title @param {number[]} edges @param {number[]} other the task at each edge's other end */
  edgeList(title, edges, other) {
    const { name, edges: { delay } } = this.data, rest = edges.length - listedEdges;
    const follow = (/** @type {number} */ task) => {
      this.choose(task);
      this.canvas.focus({ preventScroll: true });
    };
    return html("div", {}, html("h3", {}, title), html("ul", { class: "quiet" },
      ...edges.slice(0, listedEdges).map((edge) => html("li", {}, button(name[other[edge]], () => follow(other[edge]), { class: "link" }),
        delay[edge] ? ` transfer takes ${numberText(delay[edge])}` : "")),
      html("li", {}, rest > 0 ? `and ${numberText(rest)} more` : edges.length ? "" : "nothing")));
  }
}
