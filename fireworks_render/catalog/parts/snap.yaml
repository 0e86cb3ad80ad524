description: One grain of crackle, which makes a tiny white and gold pop.
burst: 9..22
spread: disc
speed: {per_shot: 180..480}
drag: 10
life: 0.1..0.65
size: 1.2
size_jitter: 0.4
brightness: 24
brightness_curve: {0: 1, 0.25: 0.5, 0.6: 0.2, 1: 0}
gradient: {0: "#fff0d0", 0.4: "#ffc060", 1: "#ff7420"}
trails: false
