"""Scheduling by OR-Tools' CP-SAT: optional intervals, with redundant load constraints, from HEFT's schedule."""

from __future__ import annotations

import math
import os

from ortools.sat.python import cp_model

from problem import Entry, Problem, distances, times

# Fractional times are rounded up to about this many ticks in all.
TICKS = 10_000_000


class Model:
    def __init__(self, problem: Problem, heft: list[Entry]) -> None:
        self.problem, self.model, self.distance = problem, cp_model.CpModel(), distances(problem)
        real = [times(task, problem["processors"]) for task in problem["tasks"]]
        delays = [edge.get("volume", 0) * d for edge in problem.get("edges", []) for d in {d for row in self.distance for d in row}]
        whole = all(float(x).is_integer() for x in [*delays, *(t for row in real for t in row.values())])
        self.scale = 1 if whole else TICKS / sum(max(row.values()) for row in real)
        self.time = [{k: self.ticks(t) for k, t in row.items()} for row in real]
        # Rounding up adds at most two ticks a task.
        horizon = self.ticks(max(entry["end"] for entry in heft)) + (0 if whole else 2 * len(real))

        self.makespan = self.model.NewIntVar(0, horizon, "")
        self.start = [self.model.NewIntVar(0, horizon, "") for _ in real]
        self.end = [self.model.NewIntVar(0, horizon, "") for _ in real]
        self.on = [{k: self.model.NewBoolVar("") for k in row} for row in real]
        self.add_tasks()
        self.add_edges()
        self.model.Minimize(self.makespan)
        for v, entry in enumerate(heft):
            self.model.AddHint(self.start[v], self.ticks(entry["start"]))
            for k, here in self.on[v].items():
                self.model.AddHint(here, problem["processors"][k]["name"] == entry["processor"])

    def ticks(self, time: float) -> int:
        return math.ceil(time * self.scale)

    def add_tasks(self) -> None:
        model, processors, whole = self.model, self.problem["processors"], []
        for v, row in enumerate(self.time):
            model.AddExactlyOne(self.on[v].values())
            size = model.NewIntVar(min(row.values()), max(row.values()), "")
            model.Add(size == sum(t * self.on[v][k] for k, t in row.items()))
            whole.append(model.NewIntervalVar(self.start[v], size, self.end[v], ""))
            model.Add(self.makespan >= self.end[v])
        for k, processor in enumerate(processors):
            here = [v for v, row in enumerate(self.time) if row.get(k)]
            intervals = [model.NewOptionalFixedSizeIntervalVar(self.start[v], self.time[v][k], self.on[v][k], "") for v in here]
            for resource, capacity in processor.get("capacity", {}).items():
                demands = [self.problem["tasks"][v].get("demand", {}).get(resource, resource == "cores") for v in here]
                model.AddCumulative(intervals, [int(demand) for demand in demands], int(capacity))
            if "capacity" not in processor:
                model.AddNoOverlap(intervals)
                model.Add(sum(self.time[v][k] * self.on[v][k] for v in here) <= self.makespan)
        if not any("capacity" in processor for processor in processors):
            model.AddCumulative(whole, [1] * len(whole), len(processors))

    def add_edges(self) -> None:
        index = {task["name"]: v for v, task in enumerate(self.problem["tasks"])}
        apart = {d for a, row in enumerate(self.distance) for b, d in enumerate(row) if a != b}
        for edge in self.problem.get("edges", []):
            u, v, volume = index[edge["from"]], index[edge["to"]], edge.get("volume", 0)
            self.model.Add(self.start[v] >= self.end[u])
            if volume and len(apart) == 1:
                split = self.model.NewBoolVar("")
                self.model.Add(self.start[v] >= self.end[u] + self.ticks(volume * max(apart))).OnlyEnforceIf(split)
                for k, here in self.on[u].items():
                    self.model.AddBoolOr([split, here.Not(), self.on[v].get(k, False)])
            elif volume:
                for k, here in self.on[v].items():
                    delay = sum(self.ticks(volume * self.distance[j][k]) * there for j, there in self.on[u].items())
                    self.model.Add(self.start[v] >= self.end[u] + delay).OnlyEnforceIf(here)


def solve(problem: Problem, seconds: float, heft: list[Entry]) -> tuple[list[Entry], float]:
    """Returns the answer, which is HEFT's if it finds none, and the solver's time without that of building the model."""
    m, solver = Model(problem, heft), cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = seconds
    # Its portfolio is complete, with the neighbourhood searches, only from eight workers on.
    solver.parameters.num_workers = max(8, os.cpu_count() or 1)
    if solver.Solve(m.model) not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return heft, solver.WallTime()
    return [
        {"name": task["name"], "start": solver.Value(m.start[v]) / m.scale,
         "processor": next(problem["processors"][k]["name"] for k, here in m.on[v].items() if solver.Value(here))}
        for v, task in enumerate(problem["tasks"])
    ], solver.WallTime()
