# yaml-language-server: $schema=fwrender.schema.json
# A row of lamps, fountains and wheels, and a greeting in Hindi.
seed: 5
background: {gradient: ["#04020c", "#1d0b2a"], stars: 180}
effects:
  lamp: {like: torch, sound: false, parts: false, rate: 300, brightness: 0.16}
timeline:
  - {at: -1, effect: lamp, position: [0.06, 0.96], scale: 0.24, until: end, repeat: {count: 9, to: [0.94, 0.96]}}
  - {at: 0.2, effect: fountain, position: [0.5, 0.93], until: 2.8}
  - {at: 0.6, effect: wheel, position: [0.16, 0.66], scale: 0.6, until: 4, repeat: {count: 2, to: [0.84, 0.66]}}
  - {at: 1.4, show: celebration, until: 11, color: ["#ff7a2e", "#ff5cb0", "#ffb84a", "#b450ff"]}
  - {at: 4.6, text: शुभ दीपावली, lang: hi, height: 360, position: [0.5, 0.4], hold: 3}
  - {at: 5.4, caption: Happy Diwali, color: "#ffd98c", position: [0.5, 0.76]}
