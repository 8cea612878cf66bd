// A small task graph in layers, from left to right.

/**
 * @typedef {{order: number[]}} Graph the tasks, each after those that it waits for
 * @typedef {{task: number, y: number, layer: number, before: Spot[], after: Spot[]}} Spot a task, or with -1 a bend of an edge
 */

const nodeHeight = 26;

/** Gives a long edge a spot in each layer that it crosses, so that it passes no task. @param {Gantt} data @param {number[]} order */
function layered({ name, edges: { from, to } }, order) {
  /** @type {Spot[][]} */
  const layers = [];
  const add = (/** @type {number} */ task, /** @type {number} */ layer) => {
    /** @type {Spot} */
    const spot = { task, layer, y: 0, before: [], after: [] };
    (layers[layer] ??= []).push(spot);
    return spot;
  };
  /** @type {Spot[]} */
  const spots = Array(name.length);
  for (const task of order) spots[task] = add(task, Math.max(0, ...from.filter((_, e) => to[e] === task).map((other) => spots[other].layer + 1)));
  const routes = from.map((task, e) => {
    const route = [spots[task]], last = spots[to[e]];
    for (let layer = route[0].layer + 1; layer <= last.layer; layer++) {
      const previous = route[route.length - 1], next = layer < last.layer ? add(-1, layer) : last;
      previous.after.push(next);
      next.before.push(previous);
      route.push(next);
    }
    return route;
  });
  return { layers, spots, routes };
}

/** Orders each layer by its neighbours' mean height, about 0, and returns the height of the tallest. @param {Spot[][]} layers */
function untangle(layers) {
  const room = (/** @type {Spot} */ spot) => (spot.task < 0 ? 10 : nodeHeight + 10);
  const heights = layers.map((layer) => layer.reduce((sum, spot) => sum + room(spot), 0));
  for (const side of /** @type {const} */ (["before", "after", "before", "after", "before"])) {
    const pull = (/** @type {Spot} */ spot) => (spot[side].length ? spot[side].reduce((sum, { y }) => sum + y, 0) / spot[side].length : spot.y);
    for (const layer of side === "before" ? layers : [...layers].reverse()) {
      let y = -heights[layer[0].layer] / 2;
      for (const spot of layer.sort((a, b) => pull(a) - pull(b))) {
        spot.y = y + room(spot) / 2;
        y += room(spot);
      }
    }
  }
  return Math.max(...heights);
}

/** @param {HTMLElement} host @param {Graph} graph @param {Gantt} data */
function drawGraph(host, { order }, data) {
  const { layers, spots, routes } = layered(data, order), height = untangle(layers), { chain } = data;
  const nameWidth = Math.min(140, widest(data.name)), nodeWidth = nameWidth + 18;
  host.classList.add("scroll", "graph");
  responsive(host, (room) => {
    const pitch = nodeWidth + clamp((room - 8 - nodeWidth * layers.length) / (layers.length - 1), 28, 120);
    const width = pitch * (layers.length - 1) + nodeWidth + 8;
    const edges = routes.map((route) => {
      const d = route.slice(1).map(({ layer, y, task }, i) => {
        const x = layer * pitch, middle = x - (pitch - nodeWidth) / 2;
        return `C${middle} ${route[i].y} ${middle} ${y} ${x} ${y}` + (task < 0 ? `h${nodeWidth}` : "");
      });
      const at = chain.indexOf(route[0].task), hot = at >= 0 && chain[at + 1] === route[route.length - 1].task;
      return svg("path", { class: hot ? "hot" : "", d: `M${route[0].layer * pitch + nodeWidth} ${route[0].y}${d.join("")}` });
    });
    const nodes = spots.map(({ task, layer, y }) => {
      const node = svg("g", { class: chain.includes(task) ? "hot" : "", tabindex: 0, role: "button" },
        svg("title", {}, data.name[task]),
        svg("rect", { x: layer * pitch, y: y - nodeHeight / 2, width: nodeWidth, height: nodeHeight, rx: 5 }),
        svg("text", { x: layer * pitch + nodeWidth / 2, y: y + 4, "text-anchor": "middle" }, fitted(data.name[task], nameWidth)));
      const choose = () => dispatchEvent(new CustomEvent("choose", { detail: task }));
      node.onclick = choose;
      node.onkeydown = (event) => void (event.key === "Enter" && choose());
      return node;
    });
    host.replaceChildren(svg("svg", { width, height, viewBox: `-4 ${-height / 2} ${width} ${height}` }, ...edges, ...nodes));
  });
}
