# A web shop on four nodes in three zones. Volumes are gigabytes a day, and
# traffic between zones costs ten times as much as between two nodes of a zone.
#
#   placespan place examples/web-shop.yaml

processors:
  - {name: east-1, capacity: {cores: 4, memory: 16Gi}, labels: {zone: east}}
  - {name: east-2, capacity: {cores: 4, memory: 8Gi}, labels: {zone: east}}
  - {name: west-1, capacity: {cores: 6, memory: 16Gi}, labels: {zone: west}}
  - {name: north-1, capacity: {cores: 4, memory: 8Gi}, labels: {zone: north}}

network:
  levels:
    - {label: zone, distance: 10}

modules:
  - {name: db, demand: {cores: 2, memory: 10Gi}}
  - {name: cache, demand: {cores: 500m, memory: 4Gi}}
  - {name: gateway, demand: {cores: 1, memory: 1Gi}}
  - {name: web, demand: {cores: 2, memory: 3Gi}}
  - {name: catalog, demand: {cores: 1, memory: 2Gi}}
  - {name: search, demand: {cores: 2, memory: 6Gi}}
  - {name: cart, demand: {cores: 500m, memory: 1Gi}}
  - {name: checkout, demand: {cores: 1, memory: 2Gi}}
  - {name: payment, demand: {cores: 500m, memory: 1Gi}}
  - {name: mail, demand: {cores: 250m, memory: 512Mi}}
  - {name: images, demand: {cores: 1500m, memory: 2Gi}}
  - {name: reports, demand: {cores: 2, memory: 5Gi}}

edges:
  - {from: gateway, to: web, volume: 120}
  - {from: gateway, to: images, volume: 200}
  - {from: web, to: catalog, volume: 60}
  - {from: web, to: search, volume: 25}
  - {from: web, to: cart, volume: 18}
  - {from: web, to: checkout, volume: 6}
  - {from: catalog, to: cache, volume: 80}
  - {from: catalog, to: db, volume: 30}
  - {from: search, to: catalog, volume: 12}
  - {from: cart, to: cache, volume: 22}
  - {from: checkout, to: cart, volume: 5}
  - {from: checkout, to: payment, volume: 3}
  - {from: checkout, to: mail, volume: 1}
  - {from: checkout, to: db, volume: 14}
  - {from: reports, to: db, volume: 45}
