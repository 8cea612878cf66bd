# A small cluster as it runs today, spread thin over six nodes in two zones.
# Prices and move costs are dollars a month. Traffic between zones costs ten
# times as much as between two nodes of a zone, and stays local where it can.
#
#   placespan place examples/replan.yaml
#   placespan place examples/replan.yaml --emit moves

processors:
  - {name: east, count: 3, capacity: {cores: 4, memory: 16Gi}, labels: {zone: east}, price: 120}
  - {name: west, count: 3, capacity: {cores: 4, memory: 16Gi}, labels: {zone: west}, price: 120}

network:
  levels:
    - {label: zone, distance: 10}
  routing: local

modules:
  - {name: web, replicas: 4, demand: {cores: 1, memory: 2Gi}, spread: {label: zone}, move_cost: 1,
     current: [east-0, east-1, west-0, west-1]}
  # A second replica is wanted, and only one runs.
  - {name: api, replicas: 2, demand: {cores: 1500m, memory: 3Gi}, spread: {label: zone}, move_cost: 1,
     current: {east-2: 1}}
  - {name: cache, replicas: 2, demand: {cores: 500m, memory: 4Gi}, move_cost: 5, current: {west-2: 2}}
  - {name: db, demand: {cores: 2, memory: 8Gi}, move_cost: 200, current: east-0}
  - {name: standby, demand: {cores: 2, memory: 8Gi}, move_cost: 50, current: west-1}
  - {name: worker, replicas: 2, demand: {cores: 1, memory: 2Gi}, move_cost: 1, current: [west-0, west-2]}

edges:
  - {from: web, to: api, volume: 20}
  - {from: api, to: cache, volume: 30}
  - {from: api, to: db, volume: 6}
  - {from: worker, to: db, volume: 8}
  - {from: db, to: standby, volume: 2}

rules:
  - {apart: [db, standby], label: zone}
  - {max_moves: 6}
