# yaml-language-server: $schema=fwrender.schema.json
# A portrait card in red and gold, with firecrackers.
size: portrait
seed: 8
background: {gradient: ["#050208", "#2a0710"], stars: 140}
timeline:
  - {at: 0, effect: firecrackers, position: [0.2, 0.84], emit_for: 3}
  - {at: 0.3, effect: firecrackers, position: [0.8, 0.84], emit_for: 3}
  - {at: 0.8, show: celebration, until: 10.5, color: lantern}
  - {at: 4, text: "新年\n快乐", lang: zh-Hans, height: 430, position: [0.5, 0.42], hold: 3, max_height: 0.5}
  - {at: 4.4, effect: fountain, position: [0.15, 1], scale: 0.9, until: 9, repeat: {count: 2, to: [0.85, 1]}}
  - {at: 5, caption: 恭喜发财 · 万事如意, lang: zh-Hans, color: "#ffd98c", position: [0.5, 0.74]}
