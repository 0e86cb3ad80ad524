# yaml-language-server: $schema=fwrender.schema.json
# A portrait card in red and gold, with firecrackers.
vars:
  greeting: "新年\n快乐"
  wish: 恭喜发财 · 万事如意
  # Optional: a name at the end, a line at the foot, a portrait and a logo.
  name: ""
  sender: ""
  photo: ""
  focus: ""  # The point of the photo to keep if it is cropped, such as 0.3,0.4.
  logo: ""
size: portrait
seed: 8
duration: 18
fade_out: 0.6
highlight: end - 3.6..end - 0.6
scenery: harbour
fit_to_photo: true
timeline:
  # Already in the sky on the first frame, which chat apps show
  - {at: -1.1, effect: chrysanthemum, position: [0.42, 0.24], scale: 0.9, color: "#ff1424"}
  - {at: -1.2, effect: brocade, position: [0.7, 0.39], scale: 0.58}
  - {at: -0.7, effect: peony, position: [0.25, 0.46], scale: 0.38, color: "#ff1424"}
  - {at: -0.7, effect: comet, position: [0.5, horizon], scale: 0.6, color: gold,
     repeat: {count: 9, fan: 70}}
  # The display
  - {at: -0.5, effect: firecrackers, position: [0.12, 0.82], scale: 0.6, emit_for: 3, layer: 1,
     repeat: {count: 2, every: 0.3, to: [0.88, 0.82]}}
  - {at: 0.5, show: celebration, until: 5.2, rate: 2.2, color: lantern}
  - {at: 6.2, show: finale, until: 11, color: lantern}
  - {at: 1.5, snap: beat, text: $greeting, hold: 4,
     position: [0.5, 0.22], height: 360, max_width: 0.7, max_height: 0.34}
  # The closing card
  - {at: 12.2, show: calm, rate: 2.2, color: lantern}
  - {at: end - 3.7, show: calm, until: end - 1.6, rate: 2, color: lantern}
  - {at: 12.8, snap: beat, text: $greeting, weight: 700, until: end,
     position: [0.5, 0.22], height: 270, max_width: 0.6, max_height: 0.28}
  - {at: 9, caption: $wish, font: sans, color: "#ffe9c4", fade: 1,
     position: [0.5, 0.835], height: 96, max_height: 0.09}
  - {at: 10, if: $sender, caption: $sender, font: serif, color: "#ffe9c4", fade: 1,
     position: [0.5, 0.925], height: 54, max_height: 0.045}
  - {at: 10, if: $logo, caption: {image: $logo}, fade: 1,
     position: [0.09, 0.09], height: 100, max_width: 0.13}
  # Only the last four seconds are personal, so a batch makes the rest once
  - {at: end - 4, if: $name, caption: $name, font: sans, color: "#fff3dc", fade: 0.4,
     position: [0.5, 0.45], height: 170, max_width: 0.8, max_height: 0.12}
  - {at: end - 4, if: $photo, caption: {image: $photo, crop: auto, focus: $focus, border: "#f2c766"},
     fade: 0.4, position: [0.5, 0.655], height: 250}
