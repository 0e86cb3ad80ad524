description: Self-propelled stars that wriggle away in every direction.
like: shell
sound: [pop, {name: hiss, duration: 1.4, volume: 0.6}]
flash: 0.5
burst: 60
spread: disc
speed: 520
thrust: 620
wander: 4200
drag: 3.4
gravity: 30
life: 1.3..2.1
size: 4.6..5.6
trails: {mode: history, length: 0.5, points: 16, stroke: ribbon, width: 4}
