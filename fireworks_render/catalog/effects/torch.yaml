description: A lifelike flame with a white-hot base, licking tongues, embers and a wisp of smoke.
position: [0.5, 0.8]
sound: torch
color: "#ff8a24"
rate: 900
shape: circle
radius: 27
speed: 0..26
velocity: [0, -70..-20]
gravity: [0, -900]
drag: 1.6
noise: {strength: 300, frequency: 0.012, scroll: 3.4, octaves: 3}
life: 0.5..0.95
size: 14..30
size_curve: {0: 0.8, 0.25: 1, 0.6: 0.62, 1: 0.1}
brightness: 0.06
brightness_curve: {0: 0.5, 0.12: 1.5, 0.45: 1.5, 0.75: 1.2, 1: 0}
gradient: {0: "#ffb850", 0.1: "#ffe0a8", 0.24: "#ffc458", 0.48: color, 1: "#f03c10"}
trails: {mode: history, length: 0.16, points: 4, stroke: ribbon}
parts:
  - {like: spark, rate: 9, shape: circle, radius: 20, velocity: [-40..40, -330..-160], drag: 0.9,
     gravity: -60, wander: 700, life: 0.9..2.2, size: 2.4..3.8, brightness: 2.4, trails: fade,
     smoke: 1.5}
  - {space: local, rate: 14, life: 0.3, size: 330, velocity: [0, -200], brightness: 0.001..0.005,
     brightness_curve: {0: 0, 0.5: 1, 1: 0}, trails: false}
