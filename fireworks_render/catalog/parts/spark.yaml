description: A spark shed by a star. It stops at once and cools from white through gold to red.
speed: 4..46
spread: disc
drag: 5
gravity: 70
life: 0.35..0.9
size: 1..2
brightness: 2.8
brightness_curve: {0: 1, 0.5: 0.7, 1: 0}
gradient: {0: "#ffdca0", 0.2: "#ffac48", 0.6: "#ff7c20", 1: "#b83008"}
twinkle: 0.45
trails: false
