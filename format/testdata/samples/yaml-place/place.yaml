# Every key of a placement.
processors:
  - {name: big, capacity: {cores: 8, memory: 32}, labels: {zone: a}, price: 40}
  - {name: small, labels: {zone: b}}
network:
  levels: [{label: zone, distance: 10}]
  capacity: 50
  routing: even
balance: 7%
modules:
  - {name: web, demand: {cores: 500m}, current: small, replicas: 3, spread: {label: zone}}
  - {name: db, demand: {memory: [8, 6]}, cost: {big: 3}, allowed: big, move_cost: 20}
  - {name: log, cost: 2, replicas: 3, current: {small: 1, big: 2}, spread: [{skew: 0}]}
edges:
  - {from: web, to: db}
  - {from: db, to: log, volume: 0, cost: {big: [1, 7], small: {big: 9}}}
rules:
  - {apart: [db, log], label: zone}
  - {together: [web, db]}
  - {max_moves: 0}
