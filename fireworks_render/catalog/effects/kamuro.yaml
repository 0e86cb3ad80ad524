description: A dense crown of glittering gold that hangs and slowly falls.
like: shell
position: [0.5, 0.34]
color: "#ffb868"
burst: 210..280
thin_below: 0.6
speed: {per_shot: 490..540}
drag: 1.22..1.34
gravity: [{per_shot: -10..10}, 72]
wander: 8
life: 2.2..3.3
size: 0.95
brightness: 170
twinkle: 0.6
trails: {length: 3.8, points: 24, taper: 0.25, tint: "#f07420"}
children:
  - effect: {like: gold-dust, life: 0.8..2}
    on: flight
    rate: 40
    rate_curve: {0: 1, 0.25: 0.6, 0.6: 0.3, 0.9: 0}
  - {effect: {like: glitter, speed: 10..50}, on: flight, rate: 1.5, rate_curve: {0.6: 1, 0.95: 0}}
