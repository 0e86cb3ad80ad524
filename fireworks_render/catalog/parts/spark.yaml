description: A spark shed by a star. It stops at once and cools from white through gold to red.
speed: 4..46
spread: disc
drag: 5
gravity: 70
life: 0.35..0.9
size: 1.3..2.3
brightness: 2.4
brightness_curve: {0: 1, 0.5: 0.7, 1: 0}
gradient: {0: "#ffeccc", 0.25: "#ffbb5c", 0.7: "#ff8a30", 1: "#d8401c"}
twinkle: 0.45
trails: false
