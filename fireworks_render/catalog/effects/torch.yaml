description: A lifelike flame with a white-hot base, licking tongues, embers and a wisp of smoke.
position: [0.5, 0.8]
sound: torch
color: "#ff8a24"
rate: 520
shape: circle
radius: 24
speed: 0..26
velocity: [0, -110..-50]
gravity: [0, -760]
drag: 1.6
noise: {strength: 230, frequency: 0.016, scroll: 4.8, octaves: 2}
life: 0.4..0.85
size: 26..40
size_curve: {0: 0.7, 0.2: 1, 0.6: 0.6, 1: 0.15}
brightness: 0.17
brightness_curve: {0: 0.3, 0.12: 1, 0.6: 0.9, 1: 0}
gradient: {0: "#ffe9b8", 0.2: "#ffc25a", 0.5: color, 1: "#e03410"}
trails: false
parts:
  - {like: spark, rate: 9, shape: circle, radius: 20, velocity: [-40..40, -330..-160], drag: 0.9,
     gravity: -60, wander: 700, life: 0.9..2.2, size: 2.4..3.8, brightness: 2.4, trails: fade,
     smoke: 1.5}
  - {space: local, rate: 14, life: 0.3, size: 330, velocity: [0, -200], brightness: 0.002..0.009,
     brightness_curve: {0: 0, 0.5: 1, 1: 0}, trails: false}
