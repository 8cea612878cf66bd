# One frame from each of two cameras, on its way to an alert and an archive.
# Times are milliseconds and volumes megabits. The cameras are slow, the gateway
# has an accelerator for detection, and the server is fast but far away.
#
#   placespan schedule examples/video-pipeline.yaml

processors:
  - {name: door-cam}
  - {name: yard-cam}
  - {name: gateway, speed: 2}
  - {name: server, speed: 4}

network:
  links:
    - {between: [door-cam, gateway], bandwidth: 1}
    - {between: [yard-cam, gateway], bandwidth: 1}
    - {between: [gateway, server], bandwidth: 0.5}

tasks:
  # A task with a map of times runs only where the map says.
  - {name: raw-a, time: {door-cam: 12}}
  - {name: raw-b, time: {yard-cam: 12}}
  - {name: scale-a, work: 16}
  - {name: scale-b, work: 16}
  - {name: encode-a, work: 44}
  - {name: encode-b, work: 44}
  - {name: detect-a, time: {gateway: 18, server: 22}}
  - {name: detect-b, time: {gateway: 18, server: 22}}
  - {name: track, work: 24}
  - {name: faces, work: 60}
  - {name: alert, time: {gateway: 12, server: 12}}
  - {name: store, time: {server: 12}}

edges:
  - {from: raw-a, to: scale-a, volume: 24}
  - {from: raw-b, to: scale-b, volume: 24}
  - {from: raw-a, to: encode-a, volume: 24}
  - {from: raw-b, to: encode-b, volume: 24}
  - {from: scale-a, to: detect-a, volume: 3}
  - {from: scale-b, to: detect-b, volume: 3}
  - {from: detect-a, to: track, volume: 0.5}
  - {from: detect-b, to: track, volume: 0.5}
  - {from: detect-a, to: faces, volume: 2}
  - {from: track, to: alert, volume: 0.5}
  - {from: faces, to: alert, volume: 0.5}
  - {from: encode-a, to: store, volume: 1}
  - {from: encode-b, to: store, volume: 1}
