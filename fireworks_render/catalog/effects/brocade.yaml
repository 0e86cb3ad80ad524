description: Broad, lacy tails of gold glitter.
like: shell
color: "#ffbc68"
burst: 60..95
thin_below: 0.5
speed: {per_shot: 550..620}
speed_jitter: 0.12
drag: 1.35..1.55
gravity: 105
life: 1.9..2.8
size: 2.2
brightness: 8
trails: {length: 1.2, points: 8, width: 0.6, tint: "#f07c20"}
children:
  - effect: {like: gold-dust, life: 0.6..2.1, speed: 2..32, size: 0.9}
    on: flight
    rate: 440
    inherit_velocity: 0.15
    rate_curve: {0: 0.8, 0.1: 1, 0.45: 0.36, 0.95: 0}
  - {effect: {like: glitter, speed: 10..70}, on: flight, rate: 22, rate_curve: {0.5: 1, 0.9: 0}}
