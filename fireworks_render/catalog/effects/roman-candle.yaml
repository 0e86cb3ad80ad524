description: Coloured balls fired one after another from a tube.
like: comet
color: {mix: pyro}
burst_every: 0.42
emit_for: 4
angle: 84..96
speed: 1080..1260
size: 12
trails: {mode: history, length: 0.25, width: 8}
children:
  - {effect: spark, on: flight, rate: 130, inherit_velocity: 0.1, rate_curve: {0: 1, 0.8: 0}}
parts:
  - {like: spark, burst: 50, burst_every: 0.42, emit_for: 4, shape: cone, cone_angle: 16,
     speed: 200..900, brightness: 2.5, trails: fade}
