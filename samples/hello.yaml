# The animation at the top of the README.
size: 2:1
duration: 6
loop: true
seed: 11
background: {gradient: ["#02030a", "#0b1030"], stars: 200}
timeline:
  - {at: -1.2, effect: chrysanthemum, position: [0.5, 0.42], scale: 1.15, color: "#ff3346"}
  - {at: -0.8, effect: pistil, position: [0.19, 0.44], color: "#4a7dff", repeat: {count: 2, every: 0.1, to: [0.81, 0.44]}}
  - {at: 1, text: Happy New Year, position: [0.5, 0.4], hold: 1.3, fall: 1.2}
  - {at: 1, effect: mine, position: [0.1, 1], scale: 0.6, color: "#c455ff", repeat: {count: 5, to: [0.9, 1]}}
  - {at: 3.6, effect: comet, color: "#3fe0ff", repeat: {count: 7, every: 0.05, fan: 80}}
