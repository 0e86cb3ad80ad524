description: One tilted circle of stars.
like: shell
burst: 72
spread: ring
tilt: {per_shot: 25..58}
speed_jitter: 0.025
size: 4.6..6.6
life: 1.6..2.2
velocity: [-13..13, -13..13]
trails: {length: 0.24}
