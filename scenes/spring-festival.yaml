# yaml-language-server: $schema=fwrender.schema.json
# A portrait card in red and gold, with firecrackers.
vars:
  greeting: "新年\n快乐"
  wish: 恭喜发财 · 万事如意
  # Optional: a name in the last line, a line at the foot, a portrait and a logo.
  name: ""
  sender: ""
  photo: ""
  focus: ""  # The point of the photo to keep if it is cropped, such as 0.3,0.4.
  logo: ""
  closing: {by: $name, "": $wish, else: "$name，$wish"}
size: portrait
seed: 8
duration: 16
fade_out: 1.2
scenery: harbour
timeline:
  # Already in the sky on the first frame, which chat apps show
  - {at: -1.2, effect: chrysanthemum, position: [0.38, 0.22], scale: 0.9, color: "#ff1424"}
  - {at: -1.1, effect: brocade, position: [0.68, 0.37], scale: 0.7}
  - {at: -0.7, effect: peony, position: [0.22, 0.48], scale: 0.48, color: "#ff1424"}
  - {at: -0.8, effect: comet, position: [0.5, horizon], scale: 0.55, color: "#ffa030",
     repeat: {count: 9, fan: 80}}
  # The display
  - {at: -0.5, effect: firecrackers, position: [0.12, 0.82], scale: 0.6, emit_for: 3.5, layer: 1,
     repeat: {count: 2, every: 0.3, to: [0.88, 0.82]}}
  - {at: 0.5, show: celebration, until: 6, color: lantern}
  - {at: 7.5, show: finale, color: lantern}
  - {at: 1.5, snap: beat, text: $greeting, hold: 5.5,
     position: [0.5, 0.28], height: 400, max_width: 0.7, max_height: 0.4}
  # The closing card
  - {at: 8, caption: $closing, font: sans, color: "#ffe9c4", fade: 1,
     position: [0.5, 0.835], height: 86, max_height: 0.1}
  - {at: 9, if: $sender, caption: $sender, font: serif, color: "#ffe9c4", fade: 1,
     position: [0.5, 0.925], height: 54, max_height: 0.045}
  - {at: -1, if: $photo, caption: {image: $photo, crop: auto, focus: $focus, border: "#f2c766"},
     position: [0.5, 0.655], height: 250}
  - {at: 10, if: $logo, caption: {image: $logo}, fade: 1,
     position: [0.14, 0.11], height: 110, max_width: 0.18}
