description: The line that a sparkler leaves. Size counts in line widths, and life in falls.
burst: 1  # One for each point of the line.
life: 0.35..1
gravity: 60..420
drag: 1.6
wander: 420
size: 1
size_curve: {0: 1, 0.15: 0.5, 1: 0.3}
brightness: 0.9
brightness_curve: {0: 1, 0.2: 1.4, 1: 0}
core_color: white
twinkle: 0.2
trails: false
