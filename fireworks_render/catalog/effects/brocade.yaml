description: Broad, lacy tails of gold glitter.
like: shell
color: "#ffb460"
burst: 130..190
thin_below: 0.5
speed: {per_shot: 470..520}
speed_jitter: 0.08
drag: 1.15..1.28
gravity: [{per_shot: -10..10}, 62]
life: 1.7..2.4
size: 1
brightness: 190
trails: {length: 3.2, points: 22, taper: 0.2, tint: "#f07420"}
twinkle: 0.6
children:
  - effect: {like: gold-dust, life: 0.6..1.6}
    on: flight
    rate: 70
    rate_curve: {0: 1, 0.25: 0.6, 0.6: 0.3, 0.9: 0}
  - {effect: {like: glitter, speed: 10..50}, on: flight, rate: 3, rate_curve: {0.5: 1, 0.9: 0}}
