# yaml-language-server: $schema=fwrender.schema.json
# Your logo as a firework, then a greeting by name. Made for `fwrender batch`.
vars: {name: Friend, logo: company-card-logo.svg, sender: From all of us}
seed: 4
background: {gradient: ["#02030a", "#0b1030"], stars: 200}
timeline:
  - {at: 0.6, show: celebration, until: 7.5, color: ["#3fb4ff", "#ffb84a", "#e4ecff"]}
  - {at: 3, image: $logo, hold: 2}
  - {at: 10, text: "Happy New Year,\n$name", hold: 2.2, max_height: 0.6}
  - {at: 10.6, caption: $sender, height: 64, max_height: 0.12}
