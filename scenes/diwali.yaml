# yaml-language-server: $schema=fwrender.schema.json
# A row of lamps by the river, fountains, and a greeting in Hindi.
vars:
  greeting: शुभ दीपावली
  wish: Happy Diwali
  # Optional: a name in the last line, a line at the foot, a portrait and a logo.
  name: ""
  sender: ""
  photo: ""
  focus: ""  # The point of the photo to keep if it is cropped, such as 0.3,0.4.
  logo: ""
  closing: {by: $name, "": $wish, else: "$wish, $name"}
seed: 5
duration: 16
fade_out: 1.2
scenery: {place: city, water: true, horizon: 0.7}
timeline:
  # Already in the sky on the first frame, which chat apps show
  - {at: -1.2, effect: chrysanthemum, position: [0.42, 0.24], scale: 0.85, color: "#ff3c96"}
  - {at: -1, effect: brocade, position: [0.7, 0.28], scale: 0.68}
  - {at: -0.7, effect: peony, position: [0.19, 0.33], scale: 0.5, color: "#a830ff"}
  # The display
  - {at: -1, effect: lamp, position: [0.08, 0.945], scale: 0.62, repeat: {count: 7, to: [0.92, 0.945]}}
  - {at: -2, effect: fountain, position: [0.14, horizon], scale: 0.45, until: 6,
     repeat: {count: 2, to: [0.86, horizon]}}
  - {at: 0.5, show: celebration, until: 6, color: ["#ff6a14", "#ff3c96", "#ffa030", "#a830ff"]}
  - {at: 7.5, show: finale, color: ["#ff6a14", "#ff3c96", "#ffa030", "#a830ff"]}
  - {at: 1.5, snap: beat, text: $greeting, weight: 600, hold: 5.5,
     position: [0.5, 0.27], height: 310, max_width: 0.74, max_height: 0.32}
  # The closing card
  - {at: 8, caption: $closing, font: script, color: "#ffe9c4", fade: 1,
     position: [0.5, 0.76], height: 130, max_height: 0.1}
  - {at: 9, if: $sender, caption: $sender, font: serif, color: "#ffe9c4", fade: 1,
     position: [0.5, 0.845], height: 54, max_height: 0.045}
  - {at: -1, if: $photo, caption: {image: $photo, crop: auto, focus: $focus, border: "#f2c766"},
     position: [0.5, 0.585], height: 250}
  - {at: 10, if: $logo, caption: {image: $logo}, fade: 1,
     position: [0.14, 0.11], height: 110, max_width: 0.18}
