description: One large star that climbs from the ground on a glittering tail.
position: [0.5, 1]
sound: lift
color: pyro
burst: 1
angle: 88.5..91.5
speed: 1140..1270
drag: 0.9
gravity: 400
wander: 70
life: 1.25..1.55
size: 4.4
size_jitter: 0.15
brightness: 80
brightness_curve: {0: 1, 0.7: 1, 1: 0}
halo: 0.15
smoke: 5
trails: {mode: history, length: 0.4, points: 8, width: 1.5, tint: "#ff8420"}
flash: 0.25
children:
  - effect: {like: gold-dust, life: 0.25..1.3, speed: 2..70, size: 1.2, brightness: 6}
    on: flight
    rate: 2400
    inherit_velocity: 0.15
    rate_curve: {0: 1, 0.6: 0.5, 1: 0}
  - {effect: {like: glitter, color: "#ffb050", speed: 10..110}, on: flight, rate: 60}
parts: [muzzle]
