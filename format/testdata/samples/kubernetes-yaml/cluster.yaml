apiVersion: v1
kind: List
items:
  - kind: Node
    metadata: {name: a1, labels: {topology.kubernetes.io/zone: a, kubernetes.io/arch: amd64}}
    status: {allocatable: {cpu: 4, memory: 8Gi}}
  - kind: Node
    metadata: {name: b1, labels: {topology.kubernetes.io/zone: b}}
    spec: {taints: [{key: gpu, effect: NoSchedule}]}
    status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: 58}}
  - kind: Pod
    metadata: {name: db-0, labels: {app: db}, ownerReferences: [{kind: StatefulSet, name: db, controller: true}]}
    spec:
      nodeName: a1
      containers: [{resources: {requests: {cpu: 1, memory: 2Gi}}}]
      volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
  - kind: PersistentVolume
    metadata: {name: disk}
    spec:
      claimRef: {namespace: default, name: data}
      csi: {driver: disks}
      nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [a]}]}]}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: db}
spec: {maxUnavailable: 50%, selector: {matchLabels: {app: db}}}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 3
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - resources:
            limits: {cpu: 0.5, memory: 1Gi}
      tolerations: [{key: gpu, operator: Exists}]
      topologySpreadConstraints:
        - {topologyKey: topology.kubernetes.io/zone, maxSkew: 1, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: db}}}]
