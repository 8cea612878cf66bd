#!/usr/bin/env python3
"""Checks on a real control plane that pods are bound as the emitted patches promise.

    micromamba create -y -p /tmp/k8s -c conda-forge kubernetes-server kubernetes-client etcd
    PATH=/tmp/k8s/bin:$PATH scripts/check-kubernetes.py PLACESPAN online-boutique.yaml

The manifest is Online Boutique's release/kubernetes-manifests.yaml. The script starts etcd, the API server, the
scheduler and the controller manager on 127.0.0.1, with a kubeconfig of their own, and stops them when it ends.
No containers run: it plays the kubelets, by reporting bound pods ready and removing deleted ones.
"""
import contextlib
import json
import os
import secrets
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

ZONE, HOST = "topology.kubernetes.io/zone", "kubernetes.io/hostname"
REPLICAS = {"frontend": 3, "productcatalogservice": 3, "currencyservice": 3, "cartservice": 3}
# The calls between Online Boutique's services, with made-up volumes.
CALLS = [("loadgenerator", "frontend", 50), ("frontend", "productcatalogservice", 90), ("frontend", "currencyservice", 40),
         ("frontend", "cartservice", 20), ("frontend", "recommendationservice", 15), ("frontend", "adservice", 10),
         ("frontend", "shippingservice", 4), ("frontend", "checkoutservice", 4), ("cartservice", "redis-cart", 20),
         ("recommendationservice", "productcatalogservice", 30), ("checkoutservice", "paymentservice", 8),
         ("checkoutservice", "emailservice", 8), ("checkoutservice", "shippingservice", 8), ("checkoutservice", "cartservice", 4)]
# Constraints of a user's own, which the patches must keep.
OWN = {
    "frontend": {"topologySpreadConstraints": [{"maxSkew": 1, "topologyKey": ZONE, "whenUnsatisfiable": "DoNotSchedule",
                                                "labelSelector": {"matchLabels": {"app": "frontend"}}, "matchLabelKeys": ["pod-template-hash"]}]},
    "productcatalogservice": {"topologySpreadConstraints": [{"maxSkew": 2, "topologyKey": HOST, "whenUnsatisfiable": "ScheduleAnyway",
                                                             "labelSelector": {"matchLabels": {"app": "productcatalogservice"}}}]},
    "cartservice": {"affinity": {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [
        {"topologyKey": HOST, "labelSelector": {"matchLabels": {"app": "cartservice"}}}]}}},
    "adservice": {"volumes": [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]},
    "paymentservice": {"affinity": {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [
        {"matchExpressions": [{"key": ZONE, "operator": "In", "values": [zone]}]} for zone in "ab"]}}}},
}
# A disk that only zone c reaches.
DISK = {"accessModes": ["ReadWriteOnce"], "storageClassName": ""}
STORAGE = [
    {"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": {"name": "data"}, "spec": {**DISK, "resources": {"requests": {"storage": "1Gi"}}}},
    {"apiVersion": "v1", "kind": "PersistentVolume", "metadata": {"name": "disk"}, "spec": {
        **DISK, "capacity": {"storage": "1Gi"}, "csi": {"driver": "disks", "volumeHandle": "1"},
        "nodeAffinity": {"required": {"nodeSelectorTerms": [{"matchExpressions": [{"key": ZONE, "operator": "In", "values": ["c"]}]}]}}}},
]
# Nine nodes cannot share these pods evenly.
UNEVEN = {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "uneven"}, "spec": {
    "replicas": 25, "selector": {"matchLabels": {"app": "uneven"}}, "template": {"metadata": {"labels": {"app": "uneven"}}, "spec": {
        "containers": [{"name": "main", "image": "none", "resources": {"requests": {"cpu": "10m", "memory": "10Mi"}}}]}}}}


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def wait_for(what: str, done: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 120
    while not done():
        if time.monotonic() > deadline:
            sys.exit(f"timed out waiting for {what}")
        time.sleep(0.2)


class Cluster:
    def __init__(self, daemons: contextlib.ExitStack) -> None:
        self.flags = ["--kubeconfig", os.path.abspath("kubeconfig"), "--cache-dir", "cache"]
        self.daemons = daemons
        store, peers, port, token = f"http://127.0.0.1:{free_port()}", f"http://127.0.0.1:{free_port()}", free_port(), secrets.token_hex()
        Path("tokens.csv").write_text(f"{token},admin,1,system:masters\n")
        Path("kubeconfig").write_text(json.dumps({
            "apiVersion": "v1", "kind": "Config", "current-context": "local",
            "clusters": [{"name": "local", "cluster": {"server": f"https://127.0.0.1:{port}", "certificate-authority": "certs/apiserver.crt"}}],
            "users": [{"name": "admin", "user": {"token": token}}], "contexts": [{"name": "local", "context": {"cluster": "local", "user": "admin"}}]}))
        subprocess.run(["openssl", "genrsa", "-out", "accounts.key", "2048"], check=True, capture_output=True)
        self.start("etcd", "--data-dir=etcd", f"--listen-client-urls={store}", f"--advertise-client-urls={store}", f"--listen-peer-urls={peers}",
                   f"--initial-advertise-peer-urls={peers}", f"--initial-cluster=default={peers}")
        self.start("kube-apiserver", "--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", f"--secure-port={port}",
                   "--endpoint-reconciler-type=none", f"--etcd-servers={store}", "--cert-dir=certs", "--token-auth-file=tokens.csv",
                   "--authorization-mode=RBAC", "--service-cluster-ip-range=10.0.0.0/24", "--service-account-issuer=https://127.0.0.1",
                   "--service-account-key-file=accounts.key", "--service-account-signing-key-file=accounts.key")
        wait_for("the API server", lambda: subprocess.run(["kubectl", *self.flags, "get", "--raw=/readyz"], capture_output=True).returncode == 0)
        client = ["--kubeconfig=kubeconfig", "--secure-port=0", "--leader-elect=false"]
        self.start("kube-scheduler", *client)
        self.start("kube-controller-manager", *client, "--controllers=deployment,replicaset,serviceaccount,persistentvolume-binder")

    def start(self, *command: str) -> subprocess.Popen[bytes]:
        with open(f"{command[0]}.log", "w") as log:
            process = subprocess.Popen(command, stdout=log, stderr=log)
        self.daemons.callback(process.wait)
        self.daemons.callback(process.kill)
        return process

    def kubectl(self, *arguments: str, text: str = "") -> str:
        return subprocess.run(["kubectl", *self.flags, *arguments], input=text, text=True, check=True, stdout=subprocess.PIPE).stdout

    def add_nodes(self) -> None:
        room = {"cpu": "2", "memory": "4Gi", "pods": "110"}
        nodes = [{"apiVersion": "v1", "kind": "Node", "metadata": {"name": f"{zone}{k}", "labels": {HOST: f"host-{zone}{k}", ZONE: zone}},
                  "status": {"allocatable": room, "capacity": room}} for zone in "abc" for k in (1, 2, 3)]
        self.kubectl("create", "-f", "-", text=json.dumps({"apiVersion": "v1", "kind": "List", "items": nodes}))
        self.kubectl("taint", "nodes", "--all", "node.kubernetes.io/not-ready-")

    def settled(self) -> bool:
        """Does the kubelets' work once, and reports whether every rollout is complete."""
        items = json.loads(self.kubectl("get", "deployments,pods", "-o", "json"))["items"]
        pods = [item for item in items if item["kind"] == "Pod"]
        deleted = [pod["metadata"]["name"] for pod in pods if "deletionTimestamp" in pod["metadata"]]
        starting = [pod["metadata"]["name"] for pod in pods if "nodeName" in pod["spec"] and pod["status"]["phase"] == "Pending"]
        if deleted:
            self.kubectl("delete", "pods", "--force", "--grace-period=0", "--wait=false", "--ignore-not-found", *deleted)
        if starting:
            ready = json.dumps({"status": {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}})
            subprocess.run(["kubectl", *self.flags, "patch", "pods", *starting, "--subresource=status", "-p", ready], capture_output=True)  # some may be gone
        return not deleted and all(
            d["status"].get("observedGeneration") == d["metadata"]["generation"]
            and all(d["status"].get(count) == d["spec"]["replicas"] for count in ("replicas", "updatedReplicas", "readyReplicas"))
            for d in items if d["kind"] == "Deployment")

    def bound(self) -> dict[str, Counter[str]]:
        nodes: dict[str, Counter[str]] = {}
        for pod in json.loads(self.kubectl("get", "pods", "-o", "json"))["items"]:
            nodes.setdefault("default/" + pod["metadata"]["labels"]["app"], Counter())[pod["spec"]["nodeName"]] += 1
        return nodes

    def zones_crossed(self) -> float:
        """Returns the share of the traffic that leaves its zone, which is the first letter of a node's name."""
        zones = {name: [node[0] for node in nodes.elements()] for name, nodes in self.bound().items()}
        pairs = [(zones["default/" + a], zones["default/" + b], volume) for a, b, volume in CALLS]
        return sum(volume * sum(x != y for x in a for y in b) / len(a) / len(b) for a, b, volume in pairs) / sum(call[2] for call in CALLS)


def apply_plan(cluster: Cluster, placespan: str, *arguments: str, create: str = "") -> None:
    """Plans, creates the objects of a manifest if there is one, and applies the patches, at first with a planned node cordoned."""
    Path("cluster.json").write_text(cluster.kubectl("get", "nodes,pods,deployments,statefulsets,hpa,pdb,pv", "-A", "-o", "json"))
    subprocess.run([placespan, "place", "cluster.json", *arguments, "-o", "plan.json", "--emit", "patches=patches.sh"], check=True)
    if create:
        cluster.kubectl("apply", "-f", create)
    planned = json.loads(Path("plan.json").read_text())["kubernetes"]["patches"][0]["nodes"][0]
    cluster.kubectl("cordon", planned)
    refusal = subprocess.run(["sh", "patches.sh", *cluster.flags], capture_output=True, text=True, timeout=60)
    if refusal.stdout or f"cordoned: {planned}\n" not in refusal.stderr:
        sys.exit(f"the script went on without {planned}: {refusal}")
    cluster.kubectl("uncordon", planned)
    subprocess.run(["sh", "patches.sh", *cluster.flags, "--dry-run=server"], check=True, stdout=subprocess.DEVNULL)
    patching = cluster.start("sh", "patches.sh", *cluster.flags, "--dry-run=none")
    wait_for("the rollouts", lambda: cluster.settled() and patching.poll() is not None)
    if patching.returncode != 0:
        sys.exit(Path("sh.log").read_text())


def add_uneven(cluster: Cluster, placespan: str) -> None:
    """Sees that the pods left over by an even deal keep the zones even."""
    Path("uneven.json").write_text(json.dumps(UNEVEN))
    apply_plan(cluster, placespan, "uneven.json", "--max-moves", "0", create="uneven.json")
    nodes = cluster.bound()["default/uneven"]
    if sorted(Counter(node[0] for node in nodes.elements()).values()) != [8, 8, 9] or set(nodes.values()) != {2, 3}:
        sys.exit(f"the pods are bound unevenly: {nodes}")
    print("\nOK: 25 pods on 9 nodes are even over the zones", flush=True)


def replan(cluster: Cluster, placespan: str, *flags: str) -> None:
    """Applies a plan, and holds the bound pods against it."""
    apply_plan(cluster, placespan, "--traffic", "traffic.csv", *flags)
    plan, bound = json.loads(Path("plan.json").read_text()), cluster.bound()
    planned = Counter((entry["name"].split()[0], entry["processor"]) for entry in plan["modules"])
    actual = Counter((name, node) for name, nodes in bound.items() for node in nodes.elements())
    if planned != actual:
        sys.exit(f"planned {planned - actual}, but bound {actual - planned}")
    if abs(cluster.zones_crossed() - plan["kubernetes"]["after"]["cross_zone"]) > 1e-9:
        sys.exit(f"{cluster.zones_crossed()} of the traffic crosses zones, not what was promised")
    for name, own in OWN.items():
        spec = cluster.kubectl("get", "deployment", name, "-o", "jsonpath={.spec.template.spec}")
        if not leaves(own) <= leaves(json.loads(spec)):
            sys.exit(f"{name} has lost a constraint of its own")
    print(f"\nOK: after {len(plan['kubernetes']['patches'])} patches, all {actual.total()} pods are bound as planned\n", flush=True)


def leaves(value: object, path: str = "") -> set[str]:
    """Returns each scalar with the keys that lead to it."""
    if isinstance(value, dict):
        return {leaf for key, inner in value.items() for leaf in leaves(inner, f"{path}.{key}")}
    if isinstance(value, list):
        return {leaf for inner in value for leaf in leaves(inner, path)}
    return {f"{path}={value}"}


def main(placespan: str, manifest: str) -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), contextlib.ExitStack() as daemons:
        cluster = Cluster(daemons)
        cluster.add_nodes()
        cluster.kubectl("apply", "-f", manifest)
        cluster.kubectl("create", "-f", "-", text=json.dumps({"apiVersion": "v1", "kind": "List", "items": STORAGE}))
        cluster.kubectl("create", "pdb", "frontend", "--selector=app=frontend", "--max-unavailable=1")
        for name, own in OWN.items():
            cluster.kubectl("patch", "deployment", name, "--type=merge", "-p", json.dumps({"spec": {"template": {"spec": own}}}))
        for name, count in REPLICAS.items():
            cluster.kubectl("scale", "deployment", name, f"--replicas={count}")
        wait_for("the first pods", cluster.settled)
        Path("traffic.csv").write_text("from,to,bytes\n" + "".join(f"{a},{b},{volume}\n" for a, b, volume in CALLS))
        replan(cluster, placespan)
        # A second plan must see through the first one's patches, and pin several pods to one node.
        cluster.kubectl("scale", "deployment", "currencyservice", "--replicas=6")
        wait_for("the new replicas", cluster.settled)
        replan(cluster, placespan, "--keep-spread", "none", "--may-move", "empty-dir,volumes")
        add_uneven(cluster, placespan)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*map(os.path.abspath, sys.argv[1:]))
