description: Self-propelled stars that wriggle away in every direction.
like: shell
sound: [pop, {name: hiss, duration: 1.4, volume: 0.6}]
flash: 0.5
burst: 90
spread: disc
speed: 700
thrust: 640
wander: 4400
drag: 5
gravity: 30
life: 1.3..2.1
size: 4..5
trails: {length: 0.3}
tilt: 0
children:
  - {effect: {like: tinted-spark, life: 0.15..0.45, speed: 4..50}, on: flight, rate: 150, rate_curve: {0: 0.3, 0.2: 1, 1: 0}}
