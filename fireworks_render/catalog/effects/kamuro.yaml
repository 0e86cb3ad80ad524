description: A dense crown of glittering gold that hangs and slowly falls.
like: shell
position: [0.5, 0.34]
color: "#ffc474"
burst: 130..170
speed: {per_shot: 600..660}
drag: 1.5..1.7
gravity: 100
wander: 30
life: 2.9..4.2
size: 2
brightness: 7
twinkle: 0.55
trails: {mode: history, length: 2, points: 12, width: 0.7, tint: "#f07c20"}
children:
  - effect: {like: gold-dust, life: 0.7..2.3, twinkle: 0.8}
    on: flight
    rate: 180
    thin_below: 1.5
    inherit_velocity: 0.15
    rate_curve: {0: 1, 0.2: 0.6, 0.6: 0.28, 0.88: 0}
