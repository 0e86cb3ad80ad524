description: A dense crown of glittering gold that hangs and slowly falls.
like: shell
position: [0.5, 0.34]
color: "#ffc474"
burst: 160..210
thin_below: 0.7
speed: {per_shot: 550..610}
drag: 1.35..1.55
gravity: [{per_shot: 5..50}, 120]
wander: 30
life: 2.2..3.8
size: 1.2
brightness: 100
twinkle: 0.6
trails: {length: 3.6, points: 20, taper: 0.35, tint: "#f07c20"}
children:
  - effect: {like: gold-dust, life: 0.9..2.5, twinkle: 0.5}
    on: flight
    rate: 200
    inherit_velocity: 0.15
    rate_curve: {0: 1, 0.2: 0.6, 0.6: 0.28, 0.88: 0}
