# yaml-language-server: $schema=fwrender.schema.json
# A countdown to midnight over the harbour, the greeting and a finale.
vars:
  greeting: Happy New Year
  year: 2027
  # Optional: a name in the last line, a line at the foot, a portrait and a logo.
  name: ""
  sender: ""
  photo: ""
  focus: ""  # The point of the photo to keep if it is cropped, such as 0.3,0.4.
  logo: ""
  closing: {by: $name, "": $greeting, else: "$greeting, $name"}
seed: 2027
duration: 19
fade_out: 1.2
scenery: harbour
timeline:
  # Already in the sky on the first frame, which chat apps show
  - {at: -1.2, effect: chrysanthemum, position: [0.3, 0.26], scale: 0.85, color: "#2858ff"}
  - {at: -1.1, effect: chrysanthemum, position: [0.68, 0.24], scale: 0.9, color: "#ff1424"}
  - {at: -0.8, effect: peony, position: [0.5, 0.42], scale: 0.42, color: "#e4ecff"}
  - {at: -0.7, effect: peony, position: [0.87, 0.47], scale: 0.34, color: "#ffa030"}
  - {at: -0.8, effect: comet, position: [0.5, horizon], scale: 0.55, color: "#ffa030",
     repeat: {count: 9, fan: 80}}
  # Midnight is at 4 s
  - {at: 1, text: [3, 2, 1], font: serif, color: "#e4ecff", launch: false, position: [0.5, 0.31], height: 580}
  - {at: 4, effect: mine, position: [0.08, horizon], scale: 0.6, color: "#ffa030",
     repeat: {count: 7, to: [0.92, horizon]}}
  - {at: 4, text: $greeting, font: serif, hold: 4.8,
     position: [0.5, 0.16], height: 200, max_width: 0.74, max_height: 0.16}
  - {at: 4, text: $year, font: serif, hold: 4.8,
     position: [0.5, 0.37], height: 400, max_width: 0.6, max_height: 0.2}
  - {at: 4, show: celebration, until: 8.5}
  - {at: 10, show: finale}
  # The closing card
  - {at: 11, caption: $closing, font: serif, color: "#ffe9c4", fade: 1,
     position: [0.5, 0.835], height: 110, max_height: 0.1}
  - {at: 12, if: $sender, caption: $sender, font: serif, color: "#ffe9c4", fade: 1,
     position: [0.5, 0.925], height: 54, max_height: 0.045}
  - {at: -1, if: $photo, caption: {image: $photo, crop: auto, focus: $focus, border: "#f2c766"},
     position: [0.5, 0.655], height: 250}
  - {at: 12, if: $logo, caption: {image: $logo}, fade: 1,
     position: [0.14, 0.11], height: 110, max_width: 0.18}
