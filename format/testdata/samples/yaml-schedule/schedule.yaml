# Every key of a schedule. The parts stand in an order that refers ahead.
$schema: ../../../../schema/problem.schema.json
edges:
  - {from: fetch, to: train, volume: 10MB}
  - {from: train, to: pack}
tasks:
  - {name: fetch, work: 1h30m, demand: &light {cores: 100m}}
  - {name: train, time: [14, 16, 250ms], demand: {<<: *light, memory: 1.5Gi}}
  - name: pack
    time: {small-1: 5m}
    allowed: [big, small-1]
    release: 10
network:
  bandwidth: 1GB/s
  latency: 1ms
  links:
    - {between: [big, small-0], bandwidth: 10, latency: 0}
    - {between: [big, small-1]}
processors:
  - {name: big, speed: 2, capacity: {cores: 8, memory: 32Gi}}
  - {name: small, count: 2, capacity: {cores: 2}}
