# yaml-language-server: $schema=fwrender.schema.json
# Any words as a finished card. This is what `--text` renders.
vars:
  text: Congratulations!
  # Optional: a line at the foot, a portrait, and a logo in the corner.
  sender: ""
  photo: ""
  focus: ""  # The point of the photo to keep if it is cropped, such as 0.3,0.4.
  logo: ""
seed: 3
duration: 16
fade_out: 1.2
highlight: 2.8..7.6
scenery: harbour
fit_to_photo: true
timeline:
  # Already in the sky on the first frame, which chat apps show
  - {at: -1.1, effect: chrysanthemum, position: [0.44, 0.27], scale: 0.82, color: "#ff2018"}
  - {at: -1.2, effect: brocade, position: [0.63, 0.31], scale: 0.55}
  - {at: -0.8, effect: pistil, position: [0.29, 0.4], scale: 0.36, color: "#2c60ff"}
  - {at: -0.7, effect: peony, position: [0.57, 0.48], scale: 0.22, color: "#dce4ff"}
  - {at: -0.7, effect: comet, position: [0.46, horizon], scale: 0.5, color: gold,
     repeat: {count: 9, fan: 70}}
  # The display
  - {at: 0.5, show: celebration, until: 6, rate: 2.2}
  - {at: 7.6, show: finale}
  - {at: 1.5, snap: beat, text: $text, font: serif, hold: 5.5,
     position: [0.5, 0.31], height: 320, max_width: 0.78, max_height: 0.4}
  # The closing card
  - {at: 9, caption: $text, font: serif, color: "#ffe9c4", fade: 1,
     position: [0.5, 0.835], height: 110, max_height: 0.1}
  - {at: 10, if: $sender, caption: $sender, font: serif, color: "#ffe9c4", fade: 1,
     position: [0.5, 0.925], height: 54, max_height: 0.045}
  - {at: -1, if: $photo, caption: {image: $photo, crop: auto, focus: $focus, border: "#f2c766"},
     position: [0.5, 0.655], height: 250}
  - {at: 10, if: $logo, caption: {image: $logo}, fade: 1,
     position: [0.14, 0.11], height: 110, max_width: 0.18}
