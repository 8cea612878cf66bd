per: month
cross_zone_gb: 0.02
nodes:
  - {name: a1, price: 140.5}
  - {price: 100}
  - {type: small, price: 70, add: 1, zones: [a], allocatable: {cpu: 2, memory: 7Gi}, labels: {pool: new}}
