#!/usr/bin/env python3
"""Predict go build -p N from the action graph of -p 1, and compare with the measured time.

Both builds start from an empty cache of their own. Times are those of the action graphs, and so leave out loading packages.
"""

import argparse
import json
import os
import subprocess
import tempfile
from datetime import datetime
from pathlib import Path


def record(folder: Path, package: str, workers: int, threads: int) -> Path:
    """Build the package, and return its action graph."""
    graph = folder / f"p{workers}.json"
    limit = {"GOMAXPROCS": str(threads)} if threads else {}
    subprocess.run(["go", "build", f"-p={workers}", f"-debug-actiongraph={graph}", "-o", os.devnull, package],
                   env=os.environ | limit | {"GOCACHE": str(folder / f"cache{workers}"), "CGO_ENABLED": "0"}, check=True)
    return graph


def wall_time(graph: Path) -> float:
    actions = json.loads(graph.read_text())
    start = min(datetime.fromisoformat(action["TimeStart"]) for action in actions)
    return (max(datetime.fromisoformat(action["TimeDone"]) for action in actions) - start).total_seconds()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", nargs="?", default="go/parser")
    parser.add_argument("--placespan", default="placespan")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--threads", type=int, default=0, help="of each compiler; by default as go chooses")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        serial = record(Path(name), args.package, 1, args.threads)
        result = subprocess.run([args.placespan, "schedule", serial, "--on", str(args.workers), "--json"], check=True, stdout=subprocess.PIPE)
        predicted = json.loads(result.stdout)["objective"]
        measured = wall_time(record(Path(name), args.package, args.workers, args.threads))
        print(f"{args.package}: -p 1 took {wall_time(serial):.2f} s; -p {args.workers} predicted {predicted:.2f} s, "
              f"measured {measured:.2f} s (error {predicted / measured - 1:+.1%})")


if __name__ == "__main__":
    main()
