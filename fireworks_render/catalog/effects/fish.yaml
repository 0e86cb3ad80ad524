description: Self-propelled stars that wriggle away in every direction.
like: shell
sound: [pop, {name: hiss, duration: 1.4, volume: 0.6}]
flash: 0.5
burst: 70..100
spread: disc
speed: 700
thrust: 640
wander: 4400
drag: 5
gravity: 30
life: 1.2..2.1
trails: {length: 0.6, points: 14}
tilt: 0
size: 1.4
children:
  - {effect: {like: gold-dust, life: 0.15..0.6}, on: flight, rate: 300, rate_curve: {0: 0.3, 0.2: 1, 1: 0}}
parts: [break]
