description: A few thick fronds on a rising trunk.
like: shell
position: [0.5, 0.36]
launch: {tail: trunk}
color: "#ffb050"
burst: 13
spread: ring
angle: -32..212
tilt: {per_shot: 0..30}
speed: 480..640
drag: 1.25
gravity: 210
life: 1.7..2.1
size: 8..10
smoke: 3
trails: {mode: history, length: 1.3, points: 18, width: 6}
velocity: [-45..45, -45..45]
children:
  - effect: {like: tinted-spark, life: 0.7..1.7, speed: 6..70, gravity: 50}
    on: flight
    rate: 620
    inherit_velocity: 0.1
    rate_curve: {0: 1, 0.7: 0.6, 1: 0.1}
