description: One large star that climbs from the ground on a glittering tail.
position: [0.5, 1]
sound: lift
color: pyro
burst: 1
angle: 89..91
speed: 1180..1240
drag: 0.9
gravity: 400
life: 1.35..1.5
size: 9
brightness: 9
brightness_curve: {0: 1, 0.75: 1, 1: 0}
smoke: 5
trails: {mode: history, length: 0.4, width: 6}
flash: 0.25
children:
  - effect: {like: spark, life: 0.4..1.2, speed: 6..130, brightness: 3}
    on: flight
    rate: 1100
    inherit_velocity: 0.12
    rate_curve: {0: 1, 0.6: 0.6, 1: 0}
  - {effect: {like: glitter, color: "#ffc470", speed: 20..150}, on: flight, rate: 90}
