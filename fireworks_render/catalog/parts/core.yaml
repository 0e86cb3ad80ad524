description: The short, white-hot streaks that stay for a moment at the centre of a burst.
burst: 6..40
spread: disc
speed: {per_shot: 260..560}
lopsided: 0.4
drag: 7
life: 0.15..0.45
size: 1.5
size_jitter: 0.4
brightness: {per_shot: 10..220}
brightness_curve: {0: 1, 0.5: 0.3, 1: 0}
gradient: {0: "#ffe4c0", 0.5: "#ffb868", 1: color}
trails: {stroke: fade, length: 3.4, points: 10}
