description: A few large stars thrown far.
like: shell
burst: 44
speed: {per_shot: 560..600}
drag: 1.35
life: 1.8..2.3
size: 10..12
brightness: 3.4
core_color: "#fff4e4"
trails: {mode: history, length: 0.6, stroke: ribbon, width: 5}
