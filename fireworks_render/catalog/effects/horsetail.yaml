description: A gentle burst whose stars fly on with the rocket and pour down in one plume.
like: shell
position: [0.5, 0.26]
launch: {inherit_velocity: 1}
sound: pop
flash: 0.3
color: "#ffc470"
burst: 40..56
spread: disc
speed: 130
velocity: [{per_shot: 90..150}, -210]
drag: 0.4..1.1
gravity: 200..280
life: 2.6..4
size: 1.3
brightness: 34
trails: {length: 2.4, points: 16, tint: "#f07c20"}
tilt: 0
children:
  - effect: {like: gold-dust, life: 0.7..2.4, speed: 20..200, twinkle: 0.4}
    on: flight
    rate: 160
    inherit_velocity: 0.15
    rate_curve: {0: 0.3, 0.4: 1, 0.95: 0}
parts: [{like: break, size: 6..16}]
