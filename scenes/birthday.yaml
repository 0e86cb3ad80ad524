# yaml-language-server: $schema=fwrender.schema.json
# Confetti, bright shells and a name.
vars: {name: Sam}
seed: 21
background: {gradient: ["#05030f", "#1a0d33"], stars: 160}
timeline:
  - {at: 0.2, effect: confetti, position: [0.05, 1], angle: 62}
  - {at: 0.2, effect: confetti, position: [0.95, 1], angle: 118}
  - {at: 0.8, effect: smiley, position: [0.5, 0.38]}
  - {at: 1.6, effect: bouquet, position: [0.2, 0.36], repeat: {count: 2, every: 0.2, to: [0.8, 0.36]}}
  - {at: 3.6, text: "Happy Birthday\n$name!", color: rainbow, hold: 2.6}
  - {at: 5, show: celebration, until: 10.5, color: party}
