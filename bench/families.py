#!/usr/bin/env python3
"""Writes seeded scheduling problems of kinds that the public benchmarks lack into FOLDER/small and FOLDER/large, for run.py."""

from __future__ import annotations

import json
import random
import sys
from pathlib import Path

from problem import Edge, Item, Link, Problem, Processor

draw = random.Random(1)


def problem(processors: int, tasks: list[Item], edges: list[tuple[int, int, float]]) -> Problem:
    listed: list[Edge] = [{"from": f"t{u}", "to": f"t{v}", "volume": volume} for u, v, volume in edges]
    return {"processors": [{"name": f"p{k}"} for k in range(processors)],
            "tasks": [{"name": f"t{v}", **task} for v, task in enumerate(tasks)], "edges": listed}


def works(count: int) -> list[Item]:
    return [{"work": draw.randint(1, 99)} for _ in range(count)]


def sparse_edges(count: int, reach: int, volume: int) -> list[tuple[int, int, float]]:
    """Each task waits for one or two of the `reach` before it."""
    return [(u, v, draw.randint(0, volume)) for v in range(1, count)
            for u in sorted({draw.randrange(max(0, v - reach), v) for _ in range(draw.randint(1, 2))})]


def unrelated(count: int, processors: int) -> Problem:
    tasks: list[Item] = [{"time": [draw.randint(1, 99) for _ in range(processors)]} for _ in range(count)]
    return problem(processors, tasks, sparse_edges(count, count, 20))


def job_shop(jobs: int, steps: int, machines: int, choices: int) -> Problem:
    tasks: list[Item] = [{"time": {f"p{k}": draw.randint(10, 99) for k in draw.sample(range(machines), draw.randint(1, choices))}}
                         for _ in range(jobs * steps)]
    return problem(machines, tasks, [(v - 1, v, 0) for v in range(jobs * steps) if v % steps])


def slow_links(count: int, speeds: list[float]) -> Problem:
    p = problem(len(speeds), works(count), sparse_edges(count, count // 3, 50))
    processors: list[Processor] = [{"name": f"p{k}", "speed": speed} for k, speed in enumerate(speeds)]
    links: list[Link] = [{"between": [f"p{a}", f"p{b}"], "bandwidth": draw.choice([0.25, 0.5, 1])} for a in range(len(speeds)) for b in range(a)]
    return {**p, "processors": processors, "network": {"links": links}}


def sparse(count: int, processors: int, topology: str) -> Problem:
    return {**problem(processors, works(count), sparse_edges(count, count, 60)), "network": {"topology": topology}}


def fan(width: int, stages: int, processors: int) -> Problem:
    hubs = range(0, stages * (width + 1), width + 1)
    edges = [(u, v, draw.randint(0, 400)) for hub in hubs for leaf in range(hub + 1, hub + width + 1) for u, v in ((hub, leaf), (leaf, hub + width + 1))]
    return problem(processors, works(stages * (width + 1) + 1), edges)


def chains(count: int, length: int, processors: int) -> Problem:
    return problem(processors, works(count * length), [(v - 1, v, draw.randint(50, 300)) for v in range(count * length) if v % length])


def cores(count: int, machines: int) -> Problem:
    tasks: list[Item] = [{**task, "demand": {"cores": draw.choice([1, 1, 2, 4, 8]), "memory": draw.randint(1, 24)}} for task in works(count)]
    p = problem(machines, tasks, sparse_edges(count, count, 20))
    return {**p, "processors": [{**processor, "capacity": {"cores": 8, "memory": 32}} for processor in p["processors"]]}


def main() -> None:
    problems = {
        "unrelated-100x8": unrelated(100, 8), "unrelated-400x16": unrelated(400, 16),
        "job-shop-10x10": job_shop(10, 10, 10, 1), "flexible-shop-15x10": job_shop(15, 10, 10, 3), "flexible-shop-30x15": job_shop(30, 15, 15, 2),
        "slow-links-60": slow_links(60, [1, 1, 2, 4]), "slow-links-300": slow_links(300, [1, 1, 1, 1, 2, 2, 4, 8]),
        "sparse-200x16": sparse(200, 16, "full"), "sparse-1000x64": sparse(1000, 64, "full"), "sparse-4000x256": sparse(4000, 256, "torus:16x16"),
        "fan-100x2": fan(100, 2, 8), "fan-2000x2": fan(2000, 2, 32), "chains-7x60": chains(7, 60, 5), "chains-40x500": chains(40, 500, 16),
        "cores-100x3": cores(100, 3), "cores-2000x8": cores(2000, 8),
    }
    for size in ("small", "large"):
        folder = Path(sys.argv[1], size)
        folder.mkdir(parents=True, exist_ok=True)
        names = [name for name, p in problems.items() if (len(p["tasks"]) >= 1000) == (size == "large")]
        for name in names:
            (folder / f"{name}.json").write_text(json.dumps(problems[name]))
        (folder / "reference.csv").write_text("file\n" + "".join(f"{name}.json\n" for name in names))


if __name__ == "__main__":
    main()
