description: Coloured balls fired one after another from a tube.
like: comet
color: {mix: pyro}
burst_every: 0.42
emit_for: 4
angle: 84..96
speed: 1040..1260
size: 5.5
brightness_curve: {0: 0.6, 0.7: 0.6, 1: 0}
trails: false
halo: 0.5
brightness: 60
children:
  - {effect: dust, on: flight, rate: 1400, inherit_velocity: 0.15, rate_curve: {0: 1, 0.8: 0}}
parts:
  - {like: muzzle, burst_every: 0.42, emit_for: 4, parts: false}
