# yaml-language-server: $schema=fwrender.schema.json
# A name in bright shells and confetti, over a lake.
vars:
  greeting: Happy Birthday
  name: {sample: Sam}
  # Optional: the age, a line at the foot, a portrait, and a logo in the corner.
  turning: ""
  sender: ""
  photo: ""
  focus: ""  # The point of the photo to keep if it is cropped, such as 0.3,0.4.
  logo: ""
palettes:
  candles: ["#ff3c96", gold, "#2878ff", "#ff5020", "#a830ff"]
seed: 21
duration: 16
fade_out: 1.2
highlight: 3.6..8
scenery: lake
fit_to_photo: true
timeline:
  # Already in the sky on the first frame, which chat apps show
  - {at: -1.05, effect: chrysanthemum, position: [0.56, 0.27], scale: 0.8, color: "#ff3c96"}
  - {at: -0.9, effect: pistil, position: [0.37, 0.33], scale: 0.48, color: "#2878ff"}
  - {at: -0.7, effect: peony, position: [0.71, 0.42], scale: 0.3, color: gold}
  - {at: -0.8, effect: dahlia, position: [0.44, 0.48], scale: 0.22, color: "#a830ff"}
  - {at: -0.7, effect: comet, position: [0.55, horizon], scale: 0.5, color: gold,
     repeat: {count: 9, fan: 70}}
  # The display
  - {at: 0.5, show: celebration, until: 6, rate: 2.2, color: candles}
  - {at: 7.7, show: finale, color: candles}
  - {at: 1.2, snap: beat, text: $greeting, font: script, hold: 6,
     position: [0.5, 0.17], height: 230, max_width: 0.66, max_height: 0.19}
  - {at: 2.6, snap: beat, text: $name, font: script, color: "#ff5ca8", hold: 4.6,
     position: [0.5, 0.39], height: 330, max_width: 0.76, max_height: 0.2}
  - {at: 2.6, snap: beat, effect: confetti, position: [0, 1], angle: 60, burst: 70, size: 6..12, layer: 1}
  - {at: 2.6, snap: beat, effect: confetti, position: [1, 1], angle: 120, burst: 70, size: 6..12, layer: 1}
  - {at: 9.2, snap: beat, if: $turning, text: $turning, font: sans, weight: 800, hold: 4,
     position: [0.5, 0.29], height: 820, max_width: 0.56, max_height: 0.47}
  # The closing card
  - {at: 9, caption: "$greeting, $name", font: script, color: "#ffe9c4", fade: 1,
     position: [0.5, 0.835], height: 130, max_height: 0.1}
  - {at: 10, if: $sender, caption: $sender, font: serif, color: "#ffe9c4", fade: 1,
     position: [0.5, 0.925], height: 54, max_height: 0.045}
  - {at: -1, if: $photo, caption: {image: $photo, crop: auto, focus: $focus, border: "#f2c766"},
     position: [0.5, 0.655], height: 250}
  - {at: 10, if: $logo, caption: {image: $logo}, fade: 1,
     position: [0.14, 0.11], height: 110, max_width: 0.18}
