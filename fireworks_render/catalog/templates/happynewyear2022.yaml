# yaml-language-server: $schema=fwrender.schema.json
# The three founding pieces together: timed shells, text-matrix fireworks and torches.
seed: 2022
duration: 8
timeline:
  - {at: 0, effect: torch-classic, position: [0.06, 0.92], until: end}
  - {at: 0, effect: torch-classic, position: [0.94, 0.92], until: end}
  - {at: 1, effect: peony, position: [0.2, 0.3], repeat: {count: 4, every: 0.3, to: [0.8, 0.3]}}
  - {at: 2.4, effect: classic, position: [0.5, 0.25], color: gold}
  - {at: 4.5, text: "happy\nnew year\n2022", font: matrix, color: rainbow, hold: 1.5}
