description: Slow embers that flutter down.
like: shell
position: [0.5, 0.26]
sound: pop
flash: 0.4
color: {mix: warm}
burst: 130
spread: disc
speed: 900
drag: 2.8
gravity: 110..260
wander: 420
life: 3.4..5
size: 4.5..7.5
brightness: 3..7
twinkle: 0.7
trails: false
tilt: 0
