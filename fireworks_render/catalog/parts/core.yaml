description: The short, white-hot streaks that stay for a moment at the centre of a burst.
burst: 14..34
spread: disc
speed: {per_shot: 180..480}
lopsided: 0.4
drag: 7
life: 0.15..0.45
size: 1.5
size_jitter: 0.4
brightness: {per_shot: 20..150}
brightness_curve: {0: 1, 0.5: 0.3, 1: 0}
gradient: {0: "#ffc888", 0.5: "#ff9440", 1: color}
trails: {stroke: fade, length: 2.6, points: 10}
