description: The sparks of an image cue.
like: words
hue_jitter: 0
size: 0.34..0.72
brightness: 0.8..1.3
twinkle: 0.15
children:  # A picture has more sparks and finer detail than words have, so each spark sheds less.
  - on: flight  # These are brief glints.
    rate: 0.25
    effect: {life: 0.1..0.22, size: 2.5..6, brightness: 3..8, brightness_curve: {0: 0, 0.3: 1, 1: 0},
             gradient: {0: color, 0.25: "#fff8ec", 1: color}, trails: false}
  - on: flight  # These are sparks that drip from the picture.
    rate: 0.12
    rate_curve: {0: 1, 0.7: 0}
    effect: {velocity: [-26..26, 0..60], gravity: 130..440, drag: 1.7, wander: 260, life: 0.5..1.3,
             size: 1.3..2.4, brightness: 0.8..3, brightness_curve: {0: 0.6, 0.85: 1, 1: 0},
             twinkle: 0.5, trails: fade}
