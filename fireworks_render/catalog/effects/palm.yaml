description: A few thick branches on a rising trunk, like a palm tree.
like: shell
position: [0.5, 0.36]
launch: {tail: trunk}
color: "#ffb050"
burst: 15..22
spread: ring
angle: -32..212
tilt: {per_shot: 0..35}
speed: 330..640
lopsided: 0.1..0.2
missing: 0
drag: 1.25
gravity: [{per_shot: -10..10}, 230]
life: 1.5..2.2
size: 2.4
halo: 0.25
size_jitter: 0.2
brightness: 70
smoke: 3
trails: {length: 2, points: 16, taper: 0.15, tint: "#ff8420"}
velocity: [-55..55, -55..55]
children:
  - effect: {like: gold-dust, speed: 20..300, brightness: 5}
    on: flight
    rate: 700
    inherit_velocity: 0.15
    rate_curve: {0: 1, 0.7: 0.6, 1: 0.1}
parts: [break]
