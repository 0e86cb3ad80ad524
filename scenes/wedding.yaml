# yaml-language-server: $schema=fwrender.schema.json
# A sparkler writes two names, under hearts and golden willows.
vars: {names: Alex & Sam, date: 12 June 2027}
seed: 12
duration: 12
background: {gradient: ["#04030c", "#1b1029"], stars: 240}
timeline:
  - at: 0.3
    effect: sparkler
    position: [0.5, 0.66]
    path: {text: $names, duration: 3.6, height: 330, max_height: 0.34}
  - {at: 4.2, effect: heart, position: [0.5, 0.26], scale: 0.8}
  - {at: 4.8, effect: heart, position: [0.22, 0.28], scale: 0.55, color: blossom, repeat: {count: 2, to: [0.78, 0.28]}}
  - {at: 6.6, effect: willow, position: [0.2, 0.28], scale: 0.85, repeat: {count: 3, every: 0.3, to: [0.8, 0.28]}}
  - {at: 4.4, caption: $date, color: "#ffe6c0", position: [0.5, 0.9], height: 60}
