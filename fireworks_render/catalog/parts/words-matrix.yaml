description: The sparks of a dot-matrix text cue, five to a dot.
like: words
sprite: square
speed: 300..900
gravity: 120..290
size: 0.19..0.34
size_curve: {0: 1, 0.4: 0.8, 1: 0}
brightness: 1.1..1.8
brightness_curve: {0: 1, 0.4: 1, 1: 0.5}
twinkle: 0.5
rotation: 0..90
