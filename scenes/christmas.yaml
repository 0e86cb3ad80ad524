# yaml-language-server: $schema=fwrender.schema.json
# Snow falls on a mountain village, under red, green and gold.
vars:
  greeting: Merry Christmas
  wish: Peace and joy
  # Optional: a name in the last line, a line at the foot, a portrait and a logo.
  name: ""
  sender: ""
  photo: ""
  focus: ""  # The point of the photo to keep if it is cropped, such as 0.3,0.4.
  logo: ""
  closing: {by: $name, "": $wish, else: "$wish, $name"}
seed: 25
duration: 16
fade_out: 1.2
scenery: mountains
timeline:
  # Already in the sky on the first frame, which chat apps show
  - {at: -1.2, effect: chrysanthemum, position: [0.26, 0.37], scale: 0.75, color: "#ff1424"}
  - {at: -1, effect: pistil, position: [0.76, 0.39], scale: 0.66, color: "#20ff50"}
  - {at: -0.8, effect: star, position: [0.51, 0.16], scale: 0.5}
  # The display
  - {at: -16, effect: snow, rate: 60, size: 2..4.5, brightness: 0.3..1, life: 24, parts: false, layer: 1}
  - {at: 0.5, show: celebration, until: 6, color: festive}
  - {at: 7.5, show: finale, color: festive}
  - {at: 1.5, snap: beat, text: $greeting, font: script, hold: 5.5,
     position: [0.5, 0.29], height: 300, max_width: 0.78, max_height: 0.32}
  # The closing card
  - {at: 9, caption: $closing, font: script, color: "#ffe9c4", fade: 1,
     position: [0.5, 0.835], height: 130, max_height: 0.1}
  - {at: 10, if: $sender, caption: $sender, font: serif, color: "#ffe9c4", fade: 1,
     position: [0.5, 0.925], height: 54, max_height: 0.045}
  - {at: -1, if: $photo, caption: {image: $photo, crop: auto, focus: $focus, border: "#f2c766"},
     position: [0.5, 0.655], height: 250}
  - {at: 10, if: $logo, caption: {image: $logo}, fade: 1,
     position: [0.14, 0.11], height: 110, max_width: 0.18}
