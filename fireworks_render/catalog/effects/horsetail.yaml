description: A soft break whose stars carry on with the rocket and pour down in one plume.
like: shell
position: [0.5, 0.24]
launch: {inherit_velocity: 1}
sound: pop
flash: 0.3
color: "#ffc470"
burst: 55
spread: disc
speed: 95
velocity: [50, -135]
drag: 0.65
gravity: 165
life: 2.7..3.7
size: 3.2..4.2
brightness: 1.6
trails: {mode: history, length: 2.2, points: 20, width: 2.4, tint: "#f08a30"}
children:
  - effect: {like: tinted-spark, life: 0.7..1.6, speed: 2..22, gravity: 40, brightness: 0.9}
    on: flight
    rate: 50
    rate_curve: {0: 0.2, 0.4: 1, 0.95: 0}
