per: month
cross_zone_gb: 0.02
nodes:
  - {type: medium, price: 140}
  - {type: small, price: 70, add: 1, allocatable: {cpu: 1930m, memory: 7Gi, pods: 29}}
