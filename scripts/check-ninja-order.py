#!/usr/bin/env python3
"""Apply placespan's order to a real ninja build, and compare predicted with measured time.

The build is seeded: libraries with a generated header, sources and an archive, then programs. Its jobs sleep.
"""

import argparse
import json
import random
import subprocess
import tempfile
import time
from pathlib import Path

RULE = "rule job\n  command = sleep `cat $out.seconds` && touch $out\n"
LIBRARIES, SOURCES, PROGRAMS = 5, 10, 3
NOISE = 0.2


def write_build(folder: Path, rng: random.Random) -> dict[str, float]:
    """Write build.ninja, and return the seconds of each job."""
    seconds: dict[str, float] = {}
    lines = [RULE]

    def job(output: str, inputs: str, typical: float) -> str:
        seconds[output] = typical * rng.lognormvariate(0, 0.8)
        lines.append(f"build {output}: job {inputs}")
        return output

    archives = []
    for library in range(LIBRARIES):
        header = job(f"lib{library}.h", "", 0.15)
        objects = [job(f"lib{library}_{source}.o", f"|| {header}", 0.15) for source in range(SOURCES)]
        archives.append(job(f"lib{library}.a", " ".join(objects), 0.1))
    for program in range(PROGRAMS):
        job(f"program{program}", " ".join(rng.sample(archives, 2)), 0.6)
    (folder / "build.ninja").write_text("\n".join(lines) + "\n")
    return seconds


def output_of(folder: Path, *command: str) -> str:
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


def timed_build(folder: Path, seconds: dict[str, float], *command: str) -> float:
    """Build everything afresh, and return the wall time."""
    for output, duration in seconds.items():
        (folder / output).unlink(missing_ok=True)
        (folder / f"{output}.seconds").write_text(f"{duration:.3f}")
    start = time.monotonic()
    output_of(folder, *command)
    return time.monotonic() - start


def require_obeyed(folder: Path) -> None:
    """Exit unless the last build ran each worker's jobs one after another, in the advised order."""
    entries = (line.split("\t") for line in (folder / ".ninja_log").read_text().splitlines()[1:])
    spans = {output: (int(start), int(end)) for start, end, _, output, _ in entries}
    for jobs in json.loads((folder / "lists.json").read_text()).values():
        for earlier, later in zip(jobs, jobs[1:]):
            if spans[later][0] < spans[earlier][1]:
                raise SystemExit(f"ninja started {later} before {earlier} ended")


def check(folder: Path, placespan: str, ninja: str, workers: str, seed: int) -> str:
    rng = random.Random(seed)
    seconds = write_build(folder, rng)
    own_order, advised_order = (ninja, "-j", workers), (ninja, "-j", workers, "-f", "ordered.ninja")
    own = timed_build(folder, seconds, *own_order)
    (folder / "graph.dot").write_text(output_of(folder, ninja, "-t", "graph"))
    result = output_of(folder, placespan, "schedule", "graph.dot", "--times", ".ninja_log", "--on", workers, "--json",
                       "--emit", "ninja=ordered.ninja", "--manifest", "build.ninja", "--emit", "lists=lists.json")
    predicted = json.loads(result)["objective"]
    if "no work to do" not in output_of(folder, *advised_order):
        raise SystemExit("the order alone made ninja build again")
    advised = timed_build(folder, seconds, *advised_order)
    require_obeyed(folder)
    noisy = {output: duration * rng.uniform(1 - NOISE, 1 + NOISE) for output, duration in seconds.items()}
    noisy_own, noisy_advised = timed_build(folder, noisy, *own_order), timed_build(folder, noisy, *advised_order)
    return (f"predicted {predicted:.2f} s, measured {advised:.2f} s (error {predicted / advised - 1:+.1%}), own order {own:.2f} s; "
            f"with times off by up to {NOISE:.0%}: advised {noisy_advised:.2f} s, own order {noisy_own:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--placespan", default="placespan", help="a command on the PATH, or an absolute path")
    parser.add_argument("--ninja", default="ninja", help="likewise")
    parser.add_argument("--workers", default="4")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        version = output_of(Path(name), args.ninja, "--version").strip()
        print(f"ninja {version}, seed {args.seed}: {check(Path(name), args.placespan, args.ninja, args.workers, args.seed)}")


if __name__ == "__main__":
    main()
