description: One large star that climbs from the ground on a glittering tail.
position: [0.5, 1]
sound: lift
color: pyro
burst: 1
angle: 88.5..91.5
speed: 1080..1300
drag: 0.9
gravity: [{per_shot: 0..90}, 400]
wander: 170
life: 1.1..1.7
size: 2.6
size_jitter: 0.3
brightness: 160
brightness_curve: {0: 1, 0.4: 0.7, 0.8: 0.2, 1: 0}
halo: 0.15
smoke: 5
trails: {stroke: fade, length: 1.6, points: 14, tint: "#ff8420"}
flash: 0.25
noise: {strength: 40, frequency: 0.004}
children:
  - effect: {like: gold-dust, life: 0.25..1.3, speed: 2..46, brightness: 6}
    on: flight
    rate: 1600
    inherit_velocity: 0.15
    rate_curve: {0: 1, 0.6: 0.5, 1: 0}
  - {effect: {like: glitter, color: "#ffb050", speed: 10..110}, on: flight, rate: 30}
parts: [muzzle]
