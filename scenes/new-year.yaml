# yaml-language-server: $schema=fwrender.schema.json
# A countdown to midnight, the greeting and a finale.
vars: {year: 2027}
seed: $year
background: {gradient: ["#02030a", "#0b1030"], stars: 220}
timeline:
  - {at: 0.6, text: [3, 2, 1], color: "#e4ecff", launch: false}
  - {at: 3.6, effect: mine, position: [0.1, 1], color: "#ffb84a", scale: 0.7, repeat: {count: 5, to: [0.9, 1]}}
  - {at: 3.6, text: "Happy New Year\n$year", hold: 2.6}
  - {at: 4.2, effect: peony, position: [0.14, 0.72], scale: 0.6, color: "#ff3346"}
  - {at: 4.5, effect: peony, position: [0.86, 0.72], scale: 0.6, color: "#4a7dff"}
  - {at: 7.2, show: finale, until: 13}
