description: The light that a burst throws on the sky.
life: 0.45
size: 1150
brightness_curve: {0: 1, 0.15: 0.6, 0.45: 0.2, 1: 0}
gradient: {0: "#ffa868", 0.25: color, 1: color}
trails: false
