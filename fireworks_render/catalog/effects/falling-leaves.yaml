description: Slow embers that flutter down.
like: shell
position: [0.5, 0.26]
sound: pop
flash: 0.4
color: {mix: warm}
burst: 85
spread: disc
speed: 760
drag: 2.8
gravity: 130..210
wander: 620
life: 3.4..5
size: 5.5..8
brightness: 2
twinkle: 0.5
trails: {mode: history, length: 0.8, points: 12}
