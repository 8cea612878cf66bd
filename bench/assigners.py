"""Placement by the specialists: HiGHS, SciPy's FAQ, Scotch and KaHIP. Each returns an answer and its own time."""

from __future__ import annotations

import os
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Iterable

import numpy
from scipy import optimize, sparse

from problem import Entry, Problem, distances


def answer(problem: Problem, where: Iterable[int]) -> list[Entry]:
    return [{"name": module["name"], "processor": problem["processors"][k]["name"]} for module, k in zip(problem["modules"], where)]


def highs(problem: Problem, seconds: float) -> tuple[list[Entry], float]:
    """Generalised assignment: costs, one resource and no edges."""
    modules, count = problem["modules"], len(problem["processors"])
    (resource,) = problem["processors"][0]["capacity"]
    cost = numpy.array([numpy.broadcast_to(module["cost"], count) for module in modules])
    demand = [numpy.broadcast_to(module["demand"][resource], count).astype(float) for module in modules]
    constraints = [
        optimize.LinearConstraint(sparse.kron(sparse.eye(len(modules)), numpy.ones((1, count))), 1, 1),
        optimize.LinearConstraint(sparse.hstack([sparse.diags(row) for row in demand]), 0, [p["capacity"][resource] for p in problem["processors"]]),
    ]
    began = time.perf_counter()
    found = optimize.milp(cost.ravel(), constraints=constraints, integrality=1, bounds=(0, 1), options={"time_limit": seconds, "mip_rel_gap": 0})
    return [] if found.x is None else answer(problem, found.x.reshape(cost.shape).argmax(axis=1)), time.perf_counter() - began


def faq(problem: Problem, seconds: float) -> tuple[list[Entry], float]:
    """Quadratic assignment, from random starts until the time is up."""
    index = {module["name"]: i for i, module in enumerate(problem["modules"])}
    flow, distance = numpy.zeros((len(index), len(index))), numpy.array(distances(problem))
    for edge in problem["edges"]:
        flow[index[edge["from"]], index[edge["to"]]] += edge.get("volume", 1)
    began, tries = time.perf_counter(), []
    while time.perf_counter() - began < seconds:
        tries.append(optimize.quadratic_assignment(flow, distance, options={"P0": "randomized", "rng": numpy.random.default_rng(len(tries))}))
    return answer(problem, min(tries, key=lambda found: found.fun).col_ind), time.perf_counter() - began


def write_metis(problem: Problem, path: Path) -> None:
    """Writes the graph without weights, as the mapping benchmarks have it."""
    index = {module["name"]: i + 1 for i, module in enumerate(problem["modules"])}
    neighbours: dict[str, list[int]] = {name: [] for name in index}
    for edge in problem["edges"]:
        neighbours[edge["from"]].append(index[edge["to"]])
        neighbours[edge["to"]].append(index[edge["from"]])
    path.write_text(f"{len(index)} {len(problem['edges'])}\n" + "".join(" ".join(map(str, row)) + "\n" for row in neighbours.values()))


def timed(folder: str, *command: str, **environment: str) -> float:
    began = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, capture_output=True, env={**os.environ, **environment})
    return time.perf_counter() - began


def scotch(problem: Problem, _seconds: float) -> tuple[list[Entry], float]:
    """Maps onto a tree or a three-dimensional torus, at 3% imbalance."""
    kind, shape, *hops = problem["network"]["topology"].split(":")
    sizes = shape.split("x")
    target = "torus3D " + " ".join(reversed(sizes))
    if kind == "tree":
        apart = [int(distance) for distance in hops[0].split(",")] + [0]
        target = f"tleaf {len(sizes)} " + " ".join(f"{size} {apart[level] - apart[level + 1]}" for level, size in enumerate(sizes))
    with tempfile.TemporaryDirectory() as folder:
        write_metis(problem, Path(folder, "graph"))
        Path(folder, "target").write_text(target + "\n")
        timed(folder, "gcv", "-ic", "graph", "source")
        took = min(timed(folder, "scotch_gmap", "source", "target", "map", "-b0.03", SCOTCH_PTHREAD_NUMBER=threads) for threads in "12")
        pairs = sorted(tuple(map(int, line.split())) for line in Path(folder, "map").read_text().splitlines()[1:])
    return answer(problem, (k for _, k in pairs)), took


def kahip(problem: Problem, _seconds: float) -> tuple[list[Entry], float]:
    """Maps onto a tree with the strong configuration, at 3% imbalance."""
    _, shape, hops = problem["network"]["topology"].split(":")
    with tempfile.TemporaryDirectory() as folder:
        write_metis(problem, Path(folder, "graph"))
        took = timed(folder, "global_multisection", "graph", "--preconfiguration=strong", "--imbalance=3", "--output_filename=map",
                     "--hierarchy_parameter_string=" + ":".join(reversed(shape.split("x"))),
                     "--distance_parameter_string=" + ":".join(reversed(hops.split(","))))
        return answer(problem, map(int, Path(folder, "map").read_text().split())), took
