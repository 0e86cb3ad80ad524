# yaml-language-server: $schema=fwrender.schema.json
# Any words as a finished card. This is what `--text` renders.
vars: {text: Congratulations!}
seed: 3
duration: 12
background: {gradient: ["#02030a", "#0b1030"], stars: 200}
timeline:
  - {at: -1, show: celebration, until: 6}
  - {at: 1.5, text: $text, hold: 6.5, max_height: 0.5}
  - {at: 6, show: finale, until: 9.5}
