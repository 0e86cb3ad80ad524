description: A lifelike fire, with sheets of flame, a hot base, embers and a wisp of smoke.
position: [0.5, 0.8]
sound: torch
color: "#ff7814"
rate: 40
shape: circle
radius: 22
speed: 0..70
velocity: [0, -230..-170]
gravity: [0, -1500]
drag: 1.6
life: 0.32..0.62
sprite: flame
blend: screen
size: 190..270
size_curve: {0: 0.36, 0.3: 0.95, 0.7: 1.1, 1: 0.8}
gradient: {0: color 0%, 0.08: color 80%, 0.75: color 85%, 0.92: color 70%, 1: color 0%}
trails: false
parts: [torch-embers, firelight]
