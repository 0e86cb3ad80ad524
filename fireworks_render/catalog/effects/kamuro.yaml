description: A dense crown of glittering gold that hangs and slowly falls.
like: shell
position: [0.5, 0.34]
color: "#ffb868"
burst: 240..310
thin_below: 0.6
speed: {per_shot: 490..540}
drag: 1.22..1.34
gravity: [{per_shot: -10..10}, 84]
wander: 8
life: 2.2..3.3
size: 0.85
brightness: 160
twinkle: 0.8
trails: {length: 4.2, points: 24, taper: 0.35, tint: "#f88830"}
children:
  - effect: {like: gold-dust, life: 0.9..2.1, speed: 20..200, brightness: 5}
    on: flight
    rate: 60
    rate_curve: {0: 1, 0.25: 0.7, 0.6: 0.4, 0.9: 0}
  - {effect: {like: glitter, speed: 10..50}, on: flight, rate: 1.5, rate_curve: {0.6: 1, 0.95: 0}}
size_jitter: 0.52
