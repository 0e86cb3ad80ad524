description: A soft break whose stars carry on with the rocket and pour down in one plume.
like: shell
position: [0.5, 0.24]
launch: {inherit_velocity: 1}
sound: pop
flash: 0.3
color: "#ffc470"
burst: 70
spread: disc
speed: 130
velocity: [110, -210]
drag: 0.4..1.1
gravity: 200..280
life: 2.9..4
size: 3.2..4.2
brightness: 2.2
trails: {mode: history, length: 3.2, points: 24, width: 2.4, tint: "#f08a30"}
tilt: 0
children:
  - effect: {like: tinted-spark, life: 0.7..1.6, speed: 2..34, gravity: 40, twinkle: 0.8}
    on: flight
    rate: 60
    rate_curve: {0: 0.2, 0.4: 1, 0.9: 0}
