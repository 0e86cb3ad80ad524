# yaml-language-server: $schema=fwrender.schema.json
# Gold and violet over the rooftops, for a name and an occasion.
vars:
  greeting: Congratulations
  name: {sample: Alex}
  # Optional: a line at the foot, a portrait, and a logo in the corner.
  sender: ""
  photo: ""
  focus: ""  # The point of the photo to keep if it is cropped, such as 0.3,0.4.
  logo: ""
palettes:
  laurel: [gold, "#b040ff", gold, "#2c70ff"]
seed: 9
duration: 16
fade_out: 1.2
highlight: 3.6..8
scenery: city
fit_to_photo: true
timeline:
  # Already in the sky on the first frame, which chat apps show
  - {at: -1.35, effect: brocade, position: [0.5, 0.28], scale: 0.9}
  - {at: -0.9, effect: pistil, position: [0.3, 0.36], scale: 0.48, color: "#a830ff"}
  - {at: -0.85, effect: chrysanthemum, position: [0.7, 0.4], scale: 0.46, color: "#2c60ff"}
  - {at: -0.6, effect: peony, position: [0.41, 0.54], scale: 0.24, color: "#a830ff"}
  # The display
  - {at: 0.5, show: celebration, until: 6, rate: 2.2, color: laurel}
  - {at: 7.7, show: finale, color: laurel}
  - {at: 1.2, snap: beat, text: $greeting, font: serif, hold: 6,
     position: [0.5, 0.18], height: 220, max_width: 0.7, max_height: 0.17}
  - {at: 2.6, snap: beat, text: $name, font: script, color: "#e4ecff", hold: 4.6,
     position: [0.5, 0.39], height: 330, max_width: 0.76, max_height: 0.2}
  # The closing card
  - {at: 9, caption: "$greeting, $name", font: serif, color: "#ffe9c4", fade: 1,
     position: [0.5, 0.835], height: 110, max_height: 0.1}
  - {at: 10, if: $sender, caption: $sender, font: serif, color: "#ffe9c4", fade: 1,
     position: [0.5, 0.925], height: 54, max_height: 0.045}
  - {at: -1, if: $photo, caption: {image: $photo, crop: auto, focus: $focus, border: "#f2c766"},
     position: [0.5, 0.655], height: 250}
  - {at: 10, if: $logo, caption: {image: $logo}, fade: 1,
     position: [0.14, 0.11], height: 110, max_width: 0.18}
