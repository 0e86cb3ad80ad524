description: One large star that climbs from the ground on a glittering tail.
position: [0.5, 1]
sound: lift
color: pyro
burst: 1
angle: 88.5..91.5
speed: 1080..1280
drag: 0.9
gravity: [{per_shot: -10..10}, 400]
wander: 70
life: 1.3..1.75
size: 2.1
size_jitter: 0.22
brightness: 340
brightness_curve: {0: 1.2, 0.17: 1.2, 0.45: 0.55, 0.8: 0.12, 1: 0}
halo: 0.15
smoke: 5
trails: {stroke: fade, length: 3.2, points: 24, taper: 0.12, tint: "#ff9038"}
flash: 0.25
children:
  - effect: {like: gold-dust, life: 0.3..1.3, speed: 20..420, size: 1.1, brightness: 5}
    on: flight
    rate: 620
    rate_curve: {0: 1, 0.6: 0.5, 1: 0}
  - {effect: {like: glitter, color: "#ffb050", speed: 10..80}, on: flight, rate: 10}
parts: [muzzle]
gradient: {0: "#ff9840", 0.1: "#ff8c34", 0.26: color, 1: color}
twinkle: 0.2
