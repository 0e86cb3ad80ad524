description: Broad, lacy tails of gold glitter.
like: shell
color: "#ffb460"
burst: 170..230
thin_below: 0.5
speed: {per_shot: 470..520}
speed_jitter: 0.08
drag: 1.15..1.28
gravity: [{per_shot: -10..10}, 88]
life: 1.7..2.4
size: 0.9
brightness: 170
trails: {length: 3.6, points: 22, taper: 0.3, tint: "#f88830"}
twinkle: 0.8
children:
  - effect: {like: gold-dust, life: 0.7..1.8, speed: 20..200, brightness: 5}
    on: flight
    rate: 110
    rate_curve: {0: 1, 0.25: 0.7, 0.6: 0.4, 0.9: 0}
  - {effect: {like: glitter, speed: 10..50}, on: flight, rate: 3, rate_curve: {0.5: 1, 0.9: 0}}
size_jitter: 0.52
