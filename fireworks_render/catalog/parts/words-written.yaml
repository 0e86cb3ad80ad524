description: The line that a sparkler leaves. `size` is a share of the line's width, and `life` is a share of the time that it takes to fall.
burst: 1  # Each point of the line gets one spark.
life: 0.35..1
gravity: 60..420
drag: 1.6
wander: 200
size: 0.6..1.15
size_curve: {0: 1, 0.15: 0.5, 1: 0.3}
brightness: 0.5..1.2
brightness_curve: {0: 1, 0.2: 1.4, 1: 0}
core_color: white
twinkle: 0.3
trails: false
children:
  - on: flight  # These short sparks make a fringe along the line. Some of them fork.
    rate: 2
    rate_curve: {0: 1, 0.3: 0}
    effect:
      speed: 90..430
      speed_jitter: 0.45
      drag: 9
      gravity: 90
      life: 0.12..0.4
      size: 1.1..1.6
      brightness: 1.2..5.5
      brightness_curve: {0: 1.3, 0.5: 0.6, 1: 0}
      trails: {mode: history, length: 0.4, points: 4}
      children:
        - on: 0.6
          chance: 0.09
          effect: {burst: 3..5, speed: 70..230, drag: 10, life: 0.08..0.2, size: 1.2, brightness: 3,
                   brightness_curve: {0: 1, 1: 0}, trails: {mode: history, length: 0.2, points: 3}}
  - on: flight  # This is fine dust around the line.
    rate: 0.4
    effect: {spread: disc, speed: 130, gravity: 190, drag: 3.6, life: 0.25..0.9, size: 1..2,
             brightness: 0.8..4, brightness_curve: {0: 1, 1: 0}, twinkle: 0.9, trails: false}
