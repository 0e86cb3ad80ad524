description: A sphere of a few large stars that fly far.
like: shell
burst: 60..100
speed: {per_shot: 600..660}
speed_jitter: 0.1
life: 1.4..2.1
size: 1.7
brightness: {per_shot: 60..150}
gradient: {0: "#ffb060", 0.1: "#ff9440", 0.2: color, 1: color}
trails: {stroke: fade, default_length: 2.3, points: 18}
brightness_curve: {0: 0.15, 0.2: 0.5, 0.4: 1, 0.7: 0.7, 0.88: 0.25, 1: 0}
