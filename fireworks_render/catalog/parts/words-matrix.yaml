description: The sparks of a dot-matrix text cue, five to a dot.
like: words
sprite: square
blend: screen
speed: 700
gravity: 120..290
size: 0.34..0.5
size_curve: {0: 1, 0.4: 0.8, 1: 0}
brightness: 0.9
brightness_curve: {0: 1, 0.4: 1, 1: 0.5}
twinkle: 0.2
