# The animation at the top of the README.
size: 2:1
duration: 6
loop: true
seed: 4
scenery: {place: harbour, seed: 0}
timeline:
  - {at: -1.3, effect: chrysanthemum, position: [0.4, 0.27], scale: 0.85, color: "#ff1424"}
  - {at: -1.1, effect: brocade, position: [0.62, 0.3], scale: 0.72}
  - {at: -0.8, effect: pistil, position: [0.26, 0.42], scale: 0.48, color: "#a830ff"}
  - {at: -0.6, effect: peony, position: [0.75, 0.45], scale: 0.4, color: "#ff1424"}
  - {at: -0.8, effect: comet, position: [0.5, horizon], scale: 0.55, repeat: {count: 7, fan: 70, every: 0.04}}
  - {at: 1.3, text: Happy New Year, font: serif, position: [0.5, 0.33], max_width: 0.62, hold: 1.5, fall: 1.1}
  - {at: 1.6, effect: chrysanthemum, position: [0.09, 0.3], scale: 0.55, color: "#3a60ff"}
  - {at: 1.9, effect: chrysanthemum, position: [0.92, 0.24], scale: 0.6, color: "#a830ff"}
  - {at: 2.2, effect: mine, position: [0.36, horizon], scale: 0.4, color: "#ff1424",
     repeat: {count: 3, every: 0.25, to: [0.66, horizon]}}
