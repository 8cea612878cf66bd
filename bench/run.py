#!/usr/bin/env python3
"""Runs placespan and a peer, one after the other, on the problems that a folder's reference.csv lists.

Its columns are `file` and, if wanted, `on` and `best`. `placespan check` judges the answers of both.
"""

from __future__ import annotations

import argparse
import csv
import json
import math
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

import assigners
import cpsat

PLACERS = {"highs": assigners.highs, "faq": assigners.faq, "scotch": assigners.scotch, "kahip": assigners.kahip}
# Values this close tie: CP-SAT's times are rounded up.
TIE = 1e-4


@dataclass
class Run:
    value: float = math.inf
    seconds: float = 0
    bound: float = 0

    def __str__(self) -> str:
        return f"{'none' if math.isinf(self.value) else format(self.value, '.7g')} | {self.seconds:.2f}"


@dataclass
class Case:
    placespan: str
    arguments: list[str]

    def call(self, command: str, *more: str) -> str:
        done = subprocess.run([self.placespan, command, *self.arguments, *more], capture_output=True, text=True)
        if done.returncode not in (0, 3):
            raise SystemExit(done.stderr)
        return done.stdout

    def run(self, peer: str | None, seconds: float, peer_seconds: float, seed: int) -> tuple[Run, Run]:
        problem = json.loads(self.call("convert", "--to", "json"))
        entries = "tasks" if "tasks" in problem else "modules"
        began = time.perf_counter()
        output = self.call("schedule" if entries == "tasks" else "place", "--time", f"{seconds}s", "--seed", str(seed), "--json")
        took, result = time.perf_counter() - began, json.loads(output)
        ours = Run(math.inf if result["objective"] is None else result["objective"], took, result["bound"])
        if peer is None:
            return ours, Run()
        if peer == "cpsat":
            found, took = cpsat.solve(problem, peer_seconds, json.loads(self.call("schedule", "-a", "heft", "--json"))["tasks"])
        else:
            found, took = PLACERS[peer](problem, peer_seconds)
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "answer.json").write_text(json.dumps({entries: found, "status": "feasible"}))
            verdict = json.loads(self.call("check", f"{folder}/answer.json", "--json")) if found else {"valid": False}
        return ours, Run(verdict["objective"] if verdict["valid"] else math.inf, took)


def above_best(rows: list[dict[str, str]], runs: list[Run]) -> str:
    gaps = [run.value / float(row["best"]) - 1 for row, run in zip(rows, runs) if row.get("best") and run.value < math.inf]
    text = f"{sum(run.value < math.inf for run in runs)} valid in {sum(run.seconds for run in runs):.1f} s"
    return text + (f", {sum(gap <= 1e-6 for gap in gaps)} at or under the best known, mean {100 * mean(gaps):+.3f}%" if gaps else "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--placespan", default="placespan", help="the binary")
    parser.add_argument("--format", help="the files' format, where their extension does not tell")
    parser.add_argument("--peer", choices=["cpsat", *PLACERS])
    parser.add_argument("--time", type=float, default=1, help="seconds for placespan, whole process")
    parser.add_argument("--peer-time", type=float, help="seconds for the peer's solver (default twice as many)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--match", default="", help="only the cases with this text in their file or platform")
    parser.add_argument("--every", type=int, default=1, help="only every Nth case")
    args = parser.parse_args()

    with (args.folder / "reference.csv").open() as lines:
        rows = [row for row in csv.DictReader(lines) if args.match in f"{row['file']} {row.get('on', '')}"][::args.every]
    print(f"| case | bound | placespan | seconds | {args.peer or 'peer'} | seconds |\n|---|--:|--:|--:|--:|--:|")
    ours, theirs = [], []
    for row in rows:
        flags = [f"--{name}={value}" for name, value in (("on", row.get("on")), ("format", args.format)) if value]
        case = Case(args.placespan, [str(args.folder / row["file"]), *flags])
        our, their = case.run(args.peer, args.time, args.peer_time or 2 * args.time, args.seed)
        ours.append(our)
        theirs.append(their)
        print(f"| {row['file']} {row.get('on', '')} | {our.bound:.7g} | {our} | {their} |", flush=True)

    gaps = [1 - run.bound / run.value for run in ours if 0 < run.value < math.inf]
    print(f"\nplacespan: {above_best(rows, ours)}; {sum(gap <= 1e-9 for gap in gaps)} proven, mean gap to its bound {100 * mean(gaps):.2f}%")
    if args.peer:
        wins = sum(our.value * (1 + TIE) < their.value for our, their in zip(ours, theirs))
        losses = sum(their.value * (1 + TIE) < our.value for our, their in zip(ours, theirs))
        print(f"{args.peer}: {above_best(rows, theirs)}; placespan wins {wins}, ties {len(rows) - wins - losses}, loses {losses}")


if __name__ == "__main__":
    main()
