#!/usr/bin/env python3
"""Writes a made-up cluster, as the API server lists one, and its traffic, to time `placespan place` on.

    scripts/generate-cluster.py FOLDER [PODS [NODES]]

Nodes of three sizes lie in three zones, about half full. Pods land on the emptier of two random nodes.
"""
import json
import random
import sys
from itertools import islice
from pathlib import Path

NODE_TYPES: list[tuple[str, int]] = [("large", 8), ("xlarge", 16), ("2xlarge", 32)]
ZONE, HOST = "topology.kubernetes.io/zone", "kubernetes.io/hostname"
BATCH_EVERY = 10
Json = dict[str, object]


def node(k: int) -> Json:
    size, cores = NODE_TYPES[k // 3 % 3]
    labels = {HOST: f"node-{k:04}", ZONE: "abc"[k % 3], "node.kubernetes.io/instance-type": size, "pool": pool(k)}
    return {"apiVersion": "v1", "kind": "Node", "metadata": {"name": labels[HOST], "labels": labels},
            "status": {"allocatable": {"cpu": str(cores), "memory": f"{4 * cores}Gi", "pods": "110"}}}


def pool(k: int) -> str:
    return "batch" if k % BATCH_EVERY == 0 else "general"


def pod(namespace: str, app: str, kind: str, number: int, k: int, millicores: int, extra: Json) -> Json:
    labels, owner = {"app": app}, app
    if kind == "ReplicaSet":
        labels["pod-template-hash"], owner = "5d4f", f"{app}-5d4f"
    container = {"name": app, "image": f"{app}:1", "env": [{"name": f"SETTING_{i}", "value": "x" * 40} for i in range(40)],
                 "resources": {"requests": {"cpu": f"{millicores}m", "memory": f"{3 * millicores}Mi"}}}
    return {"apiVersion": "v1", "kind": "Pod",
            "metadata": {"name": f"{owner}-{number}", "namespace": namespace, "labels": labels,
                         "ownerReferences": [{"kind": kind, "name": owner, "controller": True}]},
            "spec": {"nodeName": f"node-{k:04}", "containers": [container], **extra}, "status": {"phase": "Running"}}


def main(folder: Path, pods: int = 10_000, nodes: int = 500) -> None:
    rng = random.Random(1)
    items = [node(k) for k in range(nodes)] + [pod("kube-system", "agent", "DaemonSet", k, k, 100, {}) for k in range(nodes)]
    free = [1000 * NODE_TYPES[k // 3 % 3][1] - 100 for k in range(nodes)]
    names: list[str] = []
    while pods > 0:
        namespace, app = f"team-{len(names) // 50}", f"service-{len(names)}"
        replicas, millicores = min(pods, rng.choice([1, 1, 2, 2, 3, 3, 3, 4, 6, 10, 20])), rng.choice([100, 250, 250, 500, 500, 1000])
        selector, kind, trait = {"matchLabels": {"app": app}}, "ReplicaSet", rng.random()
        extra: Json = {}
        eligible = range(nodes)
        if trait < 0.02:
            kind, extra = "StatefulSet", {"volumes": [{"name": "data", "persistentVolumeClaim": {"claimName": app}}]}
        elif trait < 0.07:
            extra, eligible = {"nodeSelector": {"pool": "batch"}}, eligible[::BATCH_EVERY]
        elif trait < 0.2:
            terms = [{"labelSelector": selector, "topologyKey": HOST}]
            extra = {"affinity": {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": terms}}}
        elif trait < 0.4:
            extra = {"topologySpreadConstraints": [{"maxSkew": 1, "topologyKey": ZONE, "whenUnsatisfiable": "DoNotSchedule", "labelSelector": selector}]}
        taken: set[int] = set()
        for number in range(replicas):
            among = eligible[(len(names) + number) % 3::3] if "topologySpreadConstraints" in extra else eligible
            drawn = (rng.choice(among) for _ in range(20 * len(among)))
            fitting = list(islice((k for k in drawn if free[k] >= millicores and k not in taken), 2))
            if not fitting:
                sys.exit("the pods do not fit; give fewer pods or more nodes")
            k = max(fitting, key=lambda k: free[k])
            free[k] -= millicores
            if "affinity" in extra:
                taken.add(k)
            items.append(pod(namespace, app, kind, number, k, millicores, extra))
        names.append(f"{namespace}/{app}")
        pods -= replicas
    calls = [f"{name},{rng.choice(names[max(0, i - 30):i])},{int(1000 * rng.paretovariate(1.2))}\n"
             for i, name in enumerate(names) for _ in range(3) if i > 0]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "cluster.json").write_text(json.dumps({"apiVersion": "v1", "items": items, "kind": "List"}))
    (folder / "traffic.csv").write_text("from,to,bytes\n" + "".join(calls))


if __name__ == "__main__":
    if not 2 <= len(sys.argv) <= 4 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    main(Path(sys.argv[1]), *map(int, sys.argv[2:]))
