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
size: 4.6..5.6
trails: {mode: history, length: 0.33, points: 14, stroke: ribbon, width: 4.5}
