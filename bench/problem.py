"""A native problem as `placespan convert` writes it, for the peers to build their models from."""

from __future__ import annotations

import math
from typing import TypedDict

Matrix = list[list[float]]


class Processor(TypedDict, total=False):
    name: str
    speed: float
    capacity: dict[str, float]


class Link(TypedDict, total=False):
    between: list[str]
    bandwidth: float


class Network(TypedDict, total=False):
    topology: str
    links: list[Link]
    distance: Matrix


class Item(TypedDict, total=False):
    """A task or a module."""

    name: str
    work: float
    time: list[float] | dict[str, float]
    cost: list[float]
    demand: dict[str, float | list[float]]


Edge = TypedDict("Edge", {"from": str, "to": str, "volume": float}, total=False)


class Problem(TypedDict, total=False):
    processors: list[Processor]
    network: Network
    tasks: list[Item]
    modules: list[Item]
    edges: list[Edge]


class Entry(TypedDict, total=False):
    """One line of an answer."""

    name: str
    processor: str
    start: float
    end: float


def times(task: Item, processors: list[Processor]) -> dict[int, float]:
    """The task's time on each processor that can run it."""
    time = task.get("time")
    if isinstance(time, dict):
        return {k: time[p["name"]] for k, p in enumerate(processors) if p["name"] in time}
    return dict(enumerate(time or [task["work"] / p.get("speed", 1) for p in processors]))


def distances(problem: Problem) -> Matrix:
    """Serves the networks of the benchmarks: a matrix, a link for every pair, or a preset with a formula."""
    network, count = problem.get("network", {}), len(problem["processors"])
    if "distance" in network:
        return network["distance"]
    if "links" in network:
        index = {p["name"]: k for k, p in enumerate(problem["processors"])}
        matrix = [[0.0] * count for _ in range(count)]
        for link in network["links"]:
            a, b = (index[name] for name in link["between"])
            matrix[a][b] = matrix[b][a] = 1 / link.get("bandwidth", 1)
        return matrix
    kind, _, shape = network.get("topology", "full").partition(":")
    sizes = [2] * (count.bit_length() - 1) if kind == "hypercube" else [int(size) for size in (shape or str(count)).split("x")]
    wraps = {"full": False, "mesh": False, "hypercube": False, "ring": True, "torus": True}[kind]

    def hops(a: int, b: int) -> float:
        total = 0
        for level, size in enumerate(sizes):
            stride = math.prod(sizes[level + 1:])
            step = abs(a // stride % size - b // stride % size)
            total += min(step, size - step) if wraps else step
        return min(total, 1) if kind == "full" else total

    return [[hops(a, b) for b in range(count)] for a in range(count)]
