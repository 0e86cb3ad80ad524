description: The sparks of a text cue in the matrix font. Each dot has one round core and four embers.
like: words
speed: 300..900
gravity: 120..290
size: 0.54..0.64
size_curve: {0: 1, 0.3: 0.45, 1: 0.1}
brightness: 1.7..2.8
twinkle: 0.25
children:
  - on: flight  # Each dot is a small fountain.
    rate: 1.6
    effect: {spread: disc, speed: 140, gravity: 300, drag: 3.2, life: 0.25..1, size: 1.8..3.2,
             brightness: 1..4.5, brightness_curve: {0: 1, 0.7: 0.7, 1: 0}, twinkle: 0.4, trails: false}
  - on: flight  # These are sparks that drip from the dots.
    rate: 0.35
    rate_curve: {0: 1, 0.7: 0}
    effect: {velocity: [-30..30, 0..60], gravity: 130..440, drag: 1.7, wander: 260, life: 0.5..1.4,
             size: 2..3.2, brightness: 1.5..5, brightness_curve: {0: 0.6, 0.85: 1, 1: 0},
             gradient: {0: color, 0.3: "#ffb04c", 1: "#d03c08"}, twinkle: 0.5, trails: fade}
