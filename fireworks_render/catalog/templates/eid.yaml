# yaml-language-server: $schema=fwrender.schema.json
# A crescent and star in green and gold, and a greeting in Arabic.
seed: 3
background: {gradient: ["#01060a", "#06222b"], stars: 320}
effects:
  crescent:
    like: star
    burst: 130
    tilt: 0
    angle: 90
    pattern: M 50 -87 A 100 100 0 1 0 50 87 A 88 88 0 1 1 50 -87
timeline:
  - {at: 0.9, effect: crescent, position: [0.46, 0.4], scale: 1.1}
  - {at: 1, effect: star, position: [0.54, 0.42], scale: 0.36, burst: 60, size: 14, tilt: 0, launch: false}
  - {at: 3.4, text: عيد مبارك, lang: ar, height: 420, position: [0.5, 0.4], hold: 3}
  - {at: 4.2, caption: Eid Mubarak, color: "#ffd98c", position: [0.5, 0.82]}
  - {at: 4.6, show: celebration, until: 11, color: ["#2eff9c", "#ffb84a", "#e4ecff"]}
