description: Slow embers that flutter down.
like: shell
position: [0.5, 0.26]
sound: pop
flash: 0.4
color: {mix: warm}
burst: 100..150
spread: disc
speed: 860
lopsided: 0.2..0.3
drag: 2.8
gravity: 110..260
wander: 420
life: 3.2..5
size: 2.8
size_jitter: 0.4
brightness: 24
twinkle: 0.7
trails: false
tilt: 0
parts: [break]
