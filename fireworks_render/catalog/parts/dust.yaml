description: The fine, glowing charcoal of a tail. It stops where it was shed, and cools from gold to red.
thin_below: 1.5
speed: 20..150
spread: disc
drag: 40
gravity: [0, 40..200]
life: 0.25..0.9
size: 1
size_jitter: 0.24
brightness: 2.6
brightness_curve: {0: 1, 0.5: 0.65, 1: 0}
gradient: {0: "#ffd090", 0.3: "#ff9c38", 1: "#b83004"}
trails: false
