description: Broad, lacy tails of gold glitter.
like: shell
color: "#ffbc68"
burst: 80..120
thin_below: 0.5
speed: {per_shot: 510..580}
speed_jitter: 0.12
drag: 1.2..1.45
gravity: [{per_shot: 5..50}, 110]
life: 1.4..2.6
size: 1.3
brightness: 100
trails: {length: 2.6, points: 16, taper: 0.25, tint: "#f07c20"}
twinkle: 0.6
children:
  - effect: {like: gold-dust, life: 0.6..2.1, speed: 1..20}
    on: flight
    rate: 340
    inherit_velocity: 0.15
    rate_curve: {0: 0.8, 0.1: 1, 0.45: 0.36, 0.95: 0}
  - {effect: {like: glitter, speed: 10..70}, on: flight, rate: 8, rate_curve: {0.5: 1, 0.9: 0}}
