processors:
  - name: 大
    capacity:
      cores: 4
  - {name: small, count: 2, capacity: {cores: 2}}
network:
  distance:
    - [0, 1, 2]
    - [1, 0, 1]
    - [2, 1, 0]
