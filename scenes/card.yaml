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
scenery: harbour
timeline:
  # Already in the sky on the first frame, which chat apps show
  - {at: -1.2, effect: chrysanthemum, position: [0.4, 0.25], scale: 0.9, color: "#ff1424"}
  - {at: -1, effect: brocade, position: [0.68, 0.29], scale: 0.75}
  - {at: -0.8, effect: pistil, position: [0.2, 0.42], scale: 0.5, color: "#2858ff"}
  - {at: -0.6, effect: peony, position: [0.83, 0.47], scale: 0.38, color: "#ff1424"}
  - {at: -0.8, effect: comet, position: [0.5, horizon], scale: 0.55, color: "#ffa030",
     repeat: {count: 9, fan: 80}}
  # The display
  - {at: 0.5, show: celebration, until: 6}
  - {at: 7.5, show: finale}
  - {at: 1.5, snap: beat, text: $text, font: serif, hold: 5.5,
     position: [0.5, 0.31], height: 320, max_width: 0.82, max_height: 0.4}
  # The closing card
  - {at: 9, caption: $text, font: serif, color: "#ffe9c4", fade: 1,
     position: [0.5, 0.835], height: 110, max_height: 0.1}
  - {at: 10, if: $sender, caption: $sender, font: serif, color: "#ffe9c4", fade: 1,
     position: [0.5, 0.925], height: 54, max_height: 0.045}
  - {at: -1, if: $photo, caption: {image: $photo, crop: auto, focus: $focus, border: "#f2c766"},
     position: [0.5, 0.655], height: 250}
  - {at: 10, if: $logo, caption: {image: $logo}, fade: 1,
     position: [0.14, 0.11], height: 110, max_width: 0.18}
