description: A powerful burst that throws straight, thin legs.
like: shell
color: "#ffb85c"
burst: 40..64
speed: 1100..1500
drag: 3.1
gravity: [{per_shot: 5..50}, 150]
life: 0.8..1.3
size: 1.4
brightness: 190
trails: {length: 2, points: 18, taper: 0.12, tint: "#f06a18"}
children:
  - effect: {like: gold-dust, life: 0.4..1.3, brightness: 5}
    on: flight
    rate: 900
    inherit_velocity: 0.1
    rate_curve: {0: 1, 0.3: 0.4, 0.7: 0}
