// The canvas of a Gantt chart: what is in view, and how it is painted.

/**
 * Tasks and edges come as columns, which parse several times faster than objects.
 * @typedef {object} Gantt
 * @property {number} makespan
 * @property {string[]} processors
 * @property {number[]} firstRow of each processor, and then the number of rows
 * @property {{row: number, tasks: number[]}[]} tracks tasks in order of time, none overlapping
 * @property {string[]} name
 * @property {number[]} processor
 * @property {number[]} start
 * @property {number[]} end
 * @property {{from: number[], to: number[], delay: number[]}} edges
 * @property {number[]} chain the critical tasks, in order
 * @property {number[]} ready when each of those could have started
 */

const axisHeight = 24, tallestPlot = 560, readableRow = 20, tickPitch = 90, deepestZoom = 1e7;
// Bars narrower than this many pixels are painted as one with their neighbours.
const narrowBar = 3;

class Timeline {
  /** @param {Gantt} data @param {HTMLCanvasElement} canvas */
  constructor(data, canvas) {
    this.data = data;
    this.canvas = canvas;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.rows = data.firstRow[data.processors.length];
    this.plotHeight = Math.min(tallestPlot, this.rows * (this.rows > 6 ? 30 : 40));
    this.span = data.makespan || 1;
    this.rowOf = new Int32Array(data.name.length);
    for (const { row, tasks } of data.tracks) for (const task of tasks) this.rowOf[task] = row;
    this.critical = new Uint8Array(data.name.length);
    for (const task of data.chain) this.critical[task] = 1;
    this.zoom = 1;
    this.firstTime = this.topRow = this.width = this.gutter = this.frame = 0;
    this.selected = -1;
    /** The edges of the selected task. @type {number[]} */
    this.transfers = [];
    /** Marks the tasks that a search found. @type {Uint8Array | null} */
    this.found = null;
  }

  get pixelsPerTime() { return ((this.width - this.gutter - 2) * this.zoom) / this.span; }

  /** Rows too thin to read grow with the zoom. */
  get rowHeight() {
    const even = this.plotHeight / this.rows;
    return Math.max(even, Math.min(readableRow, even * this.zoom));
  }

  /** @param {number} time */
  x(time) { return this.gutter + (time - this.firstTime) * this.pixelsPerTime; }

  /** @param {number} row */
  y(row) { return axisHeight + (row - this.topRow) * this.rowHeight; }

  /** @param {number} width */
  resize(width) {
    this.width = width;
    this.gutter = Math.round(Math.min(widest(this.data.processors) + 14, width / 4, 170));
    this.canvas.style.height = axisHeight + this.plotHeight + "px";
    this.canvas.width = width * devicePixelRatio;
    this.canvas.height = (axisHeight + this.plotHeight) * devicePixelRatio;
    this.paint();
  }

  /** @param {number} dx @param {number} dy in pixels */
  pan(dx, dy) {
    this.firstTime = clamp(this.firstTime + dx / this.pixelsPerTime, 0, this.span - this.span / this.zoom);
    this.topRow = clamp(this.topRow + dy / this.rowHeight, 0, this.rows - this.plotHeight / this.rowHeight);
    this.repaint();
  }

  /** Keeps what is at a point in its place. @param {number} factor */
  zoomBy(factor, x = (this.gutter + this.width) / 2, y = axisHeight + this.plotHeight / 2) {
    const [time, row] = this.under(x, y);
    this.zoom = clamp(this.zoom * factor, 1, deepestZoom);
    this.pan(this.x(time) - x, this.y(row) - y);
  }

  /** @param {number} x @param {number} y */
  under(x, y) {
    return [this.firstTime + (x - this.gutter) / this.pixelsPerTime, this.topRow + (y - axisHeight) / this.rowHeight];
  }

  /** Brings a task into view, large enough to see. @param {number} task */
  reveal(task) {
    const start = this.data.start[task], end = this.data.end[task], pixels = (end - start) * this.pixelsPerTime;
    if (pixels > 0 && pixels < 8) this.zoom = Math.min((this.zoom * 40) / pixels, deepestZoom);
    const x = this.x((start + end) / 2), y = this.y(this.rowOf[task] + 0.5);
    const inView = x > this.gutter && x < this.width && y > axisHeight && y < axisHeight + this.plotHeight;
    if (!inView) this.pan(x - (this.gutter + this.width) / 2, y - axisHeight - this.plotHeight / 2);
  }

  /** The place in a track of the first task that ends at or after a time. @param {number[]} tasks @param {number} time */
  seek(tasks, time) {
    let low = 0, high = tasks.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.data.end[tasks[middle]] < time) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** The task of a row that is nearest to a time and within reach of it, or -1. @param {number} row @param {number} time @param {number} reach */
  nearest(row, time, reach) {
    let best = -1;
    for (const { tasks } of this.data.tracks.filter((track) => track.row === row)) {
      const at = this.seek(tasks, time);
      for (const task of tasks.slice(Math.max(0, at - 1), at + 1)) {
        const distance = Math.max(this.data.start[task] - time, time - this.data.end[task], 0);
        if (distance <= reach) [best, reach] = [task, distance];
      }
    }
    return best;
  }

  /** @param {number} x @param {number} y */
  taskAt(x, y) {
    const [time, row] = this.under(x, y);
    return x < this.gutter || y < axisHeight ? -1 : this.nearest(Math.floor(row), time, narrowBar / this.pixelsPerTime);
  }

  repaint() {
    this.frame ||= requestAnimationFrame(() => this.paint());
  }

  paint() {
    const { pen, critical, found } = this, style = getComputedStyle(this.canvas);
    const colour = (/** @type {string} */ name) => style.getPropertyValue("--" + name);
    this.frame = 0;
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, this.width, axisHeight + this.plotHeight);
    pen.font = ruler.font;
    pen.textBaseline = "middle";
    this.paintFrame(colour("quiet"), colour("line"), colour("well"));
    pen.save();
    pen.beginPath();
    pen.rect(this.gutter, axisHeight, this.width, this.plotHeight);
    pen.clip();
    pen.textAlign = "center";
    pen.globalAlpha = found ? 0.25 : 1;
    this.paintBars((task) => !critical[task], colour("task"), colour("on-task"));
    this.paintBars((task) => !!critical[task], colour("hot"), colour("on-hot"));
    this.paintChain(colour("hot"));
    pen.globalAlpha = 1;
    if (found) this.paintBars((task) => !!found[task], colour("accent"), colour("card"));
    if (this.selected >= 0) this.paintSelection(colour("ink"));
    pen.restore();
  }

  /** @param {string} ink @param {string} line @param {string} well */
  paintFrame(ink, line, well) {
    const { pen, data: { processors, firstRow } } = this, bottom = axisHeight + this.plotHeight;
    let labelled = -Infinity;
    processors.forEach((name, k) => {
      const top = Math.max(axisHeight, this.y(firstRow[k])), end = Math.min(bottom, this.y(firstRow[k + 1]));
      if (end <= top) return;
      pen.fillStyle = well;
      if (k % 2 === 0 && end - top > 4) pen.fillRect(0, top, this.width, end - top);
      const middle = (top + end) / 2;
      if (middle - labelled < 15 || middle > bottom - 5) return;
      pen.fillStyle = ink;
      pen.fillText(fitted(name, this.gutter - 12), 6, (labelled = middle));
    });
    const spaced = (/** @type {number} */ pitch) => ticks(this.firstTime, this.firstTime + this.span / this.zoom, (this.width - this.gutter) / pitch);
    // The last label is pushed inwards by up to half its width.
    for (const time of spaced(Math.max(tickPitch, 1.6 * widest(spaced(tickPitch).map(timeText))))) {
      const x = Math.round(this.x(time)), text = timeText(time), half = textWidth(text) / 2;
      pen.fillStyle = line;
      pen.fillRect(x, axisHeight - 4, 1, this.plotHeight + 4);
      pen.fillStyle = ink;
      pen.fillText(text, Math.min(x - half, this.width - 2 * half), 10);
    }
  }

  /** Paints no more rectangles in a track than it has pixels. @param {(task: number) => boolean} wanted @param {string} fill @param {string} ink */
  paintBars(wanted, fill, ink) {
    const { pen, rowHeight, width, gutter, firstTime, pixelsPerTime, data: { start, end, name, tracks } } = this;
    const margin = rowHeight > 5 ? rowHeight * 0.12 : 0, height = Math.max(1, rowHeight - 2 * margin);
    pen.fillStyle = fill;
    for (const { row, tasks } of tracks) {
      const y = this.y(row) + margin;
      if (y + height < axisHeight || y > axisHeight + this.plotHeight) continue;
      let runStart = 0, runEnd = 0;
      for (let i = this.seek(tasks, firstTime); i < tasks.length; i++) {
        const task = tasks[i], left = Math.max(gutter, gutter + (start[task] - firstTime) * pixelsPerTime);
        if (left > width) break;
        if (!wanted(task)) continue;
        const right = Math.min(width, gutter + (end[task] - firstTime) * pixelsPerTime);
        if (right - left < narrowBar) {
          if (left > runEnd) {
            pen.fillRect(runStart, y, runEnd - runStart, height);
            runStart = left;
          }
          runEnd = Math.max(right, left + 1);
          continue;
        }
        pen.fillRect(Math.round(left), y, Math.round(right) - Math.round(left) - 1, height);
        if (height < 13 || right - left < 18) continue;
        pen.fillStyle = ink;
        pen.fillText(fitted(name[task], right - left - 9), (left + right) / 2, y + height / 2 + 0.5);
        pen.fillStyle = fill;
      }
      pen.fillRect(runStart, y, runEnd - runStart, height);
    }
  }

  /** Joins the critical tasks and underlines their waits, unless so many are in view that the lines would hide them. @param {string} ink */
  paintChain(ink) {
    const { chain, ready, start, end } = this.data;
    const first = this.seek(chain, this.firstTime);
    const last = Math.min(chain.length - 1, this.seek(chain, this.firstTime + this.span / this.zoom) + 1);
    if (last - first > this.width / 12) return;
    for (let i = first; i <= last; i++) {
      const from = chain[i - 1], to = chain[i];
      const left = Math.max(0, this.x(ready[i])), right = Math.min(this.width, this.x(start[to]));
      this.pen.fillStyle = ink;
      if (left < right) this.pen.fillRect(left, this.y(this.rowOf[to] + 0.88) - 3, right - left, 3);
      if (i > 0 && (this.rowOf[from] !== this.rowOf[to] || end[from] < ready[i])) this.paintLink(from, end[from], to, ready[i], ink);
    }
  }

  /** @param {string} ink */
  paintSelection(ink) {
    const { pen, selected, data: { start, end, edges } } = this;
    for (const edge of this.transfers) {
      const from = edges.from[edge], to = edges.to[edge], arrival = end[from] + edges.delay[edge];
      this.paintLink(from, end[from], to, arrival, ink);
      pen.setLineDash([2, 3]);
      this.paintLink(to, arrival, to, start[to], ink);
      pen.setLineDash([]);
    }
    const left = Math.max(this.x(start[selected]), 0), right = Math.min(this.x(end[selected]), this.width + 4);
    pen.strokeStyle = ink;
    pen.lineWidth = 2;
    if (right >= left) pen.strokeRect(left, this.y(this.rowOf[selected] + 0.1), right - left, this.rowHeight * 0.8);
  }

  /** @param {number} from @param {number} sent @param {number} to @param {number} arrived @param {string} ink */
  paintLink(from, sent, to, arrived, ink) {
    const { pen } = this, x = this.x(arrived), y = this.y(this.rowOf[to] + 0.5);
    pen.strokeStyle = pen.fillStyle = ink;
    pen.lineWidth = 1.5;
    pen.beginPath();
    pen.moveTo(this.x(sent), this.y(this.rowOf[from] + 0.5));
    pen.lineTo(x, y);
    pen.stroke();
    pen.beginPath();
    pen.arc(x, y, 2.5, 0, 2 * Math.PI);
    pen.fill();
  }
}
