description: The sparks of a text cue. `size` is a share of the gap between sparks, and `life` is a share of the cue's `fall`.
sound: burst
flash: 0.8
color: "#ff9a2c"
burst: 1  # Each point of the figure gets one spark.
spread: sphere
speed: 1800..3800
life: 0.55..1
gravity: 160..520
drag: 1.3
wander: 200
size: 0.36..0.8
size_curve: {0: 1, 0.3: 0.6, 1: 0.3}
brightness: 1.1..2.9
brightness_curve: {0: 1, 0.2: 1.5, 0.6: 1, 1: 0}
hue_jitter: 5
twinkle: 0.45
smoke: 0.02
parts:
  - break
  - {like: tinted-spark, burst: 240, spread: sphere, speed: 1100..1500, drag: 3.4, life: 0.35..0.9,
     size: 2..3, brightness: 3, trails: fade}
children:
  - on: flight  # These are glints. About a tenth of the sparks have one at any time.
    rate: 0.55
    effect: {life: 0.1..0.22, size: 3..8.5, brightness: 4..14, brightness_curve: {0: 0, 0.3: 1, 1: 0},
             gradient: {0: color, 0.25: "#fff8ec", 1: color}, trails: false}
  - on: flight  # These drips always cool to gold, or red words would seem to bleed.
    rate: 0.2
    rate_curve: {0: 1, 0.7: 0}
    effect: {velocity: [-26..26, 0..60], gravity: 130..440, drag: 1.7, wander: 260, life: 0.5..1.5,
             size: 1.3..2.4, brightness: 0.8..4.5, brightness_curve: {0: 0.25, 0.6: 0.7, 0.85: 1, 1: 0},
             gradient: {0: color, 0.2: "#ffb04c", 0.6: "#ff8420", 1: "#d03c08"}, twinkle: 0.5,
             trails: fade}
  - on: flight  # This is fine dust around the letters.
    rate: 0.5
    rate_curve: {0: 1, 0.8: 0}
    effect: {spread: disc, speed: 900, drag: 30, life: 0.3..1.1, size: 1..1.9,
             brightness: 0.6..3.6, brightness_curve: {0: 0, 0.2: 1, 1: 0}, trails: false}
