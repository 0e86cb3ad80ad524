description: One tilted circle of stars.
like: shell
burst: 72
spread: ring
tilt: {per_shot: 25..58}
speed_jitter: 0.012
size: 6.5..7.5
life: 1.7..2.1
