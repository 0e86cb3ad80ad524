# yaml-language-server: $schema=fwrender.schema.json
# A countdown to midnight over the harbour, the greeting and a finale.
vars:
  greeting: Happy New Year
  year: 2027
  # Optional: a name at the end, a line at the foot, a portrait and a logo.
  name: ""
  sender: ""
  photo: ""
  focus: ""  # The point of the photo to keep if it is cropped, such as 0.3,0.4.
  logo: ""
seed: 2027
duration: 19
fade_out: 0.6
highlight: end - 3.6..end - 0.6
scenery: harbour
fit_to_photo: true
timeline:
  # Already in the sky on the first frame, which chat apps show
  - {at: -1.1, effect: chrysanthemum, position: [0.58, 0.26], scale: 0.8, color: "#ff2018"}
  - {at: -1, effect: chrysanthemum, position: [0.37, 0.31], scale: 0.54, color: "#2c60ff"}
  - {at: -0.8, effect: peony, position: [0.47, 0.47], scale: 0.26, color: "#e4ecff"}
  - {at: -0.7, effect: peony, position: [0.73, 0.44], scale: 0.26, color: gold}
  - {at: -0.7, effect: comet, position: [0.55, horizon], scale: 0.5, color: gold,
     repeat: {count: 9, fan: 70}}
  # Midnight is at 4 s
  - {at: 1, text: [3, 2, 1], font: serif, color: "#e4ecff", launch: false, position: [0.5, 0.31], height: 580}
  - {at: 4, effect: mine, position: [0.14, horizon], scale: 0.55, color: gold,
     repeat: {count: 5, to: [0.86, horizon]}}
  - {at: 4, text: $year, font: serif, hold: 3,
     position: [0.5, 0.3], height: 520, max_width: 0.56, max_height: 0.36}
  - {at: 4, show: celebration, until: 7, rate: 2.2}
  - {at: 8, show: finale, until: 12}
  # The closing card
  - {at: 13.2, show: calm, rate: 2.2}
  - {at: end - 3.7, show: calm, until: end - 1.6, rate: 2}
  - {at: 13.8, snap: beat, text: $greeting, font: serif, until: end,
     position: [0.5, 0.2], height: 250, max_width: 0.66, max_height: 0.22}
  - {at: 9, caption: $year, font: serif, spacing: 0.12, color: "#ffe9c4", fade: 1,
     position: [0.5, 0.835], height: 96, max_height: 0.09}
  - {at: 10, if: $sender, caption: $sender, font: serif, color: "#ffe9c4", fade: 1,
     position: [0.5, 0.925], height: 54, max_height: 0.045}
  - {at: 10, if: $logo, caption: {image: $logo}, fade: 1,
     position: [0.09, 0.09], height: 100, max_width: 0.13}
  # Only the last four seconds are personal, so a batch makes the rest once
  - {at: end - 4, if: $name, caption: $name, font: script, color: "#fff3dc", fade: 0.4,
     position: [0.5, 0.43], height: 210, max_width: 0.66, max_height: 0.17}
  - {at: end - 4, if: $photo, caption: {image: $photo, crop: auto, focus: $focus, border: "#f2c766"},
     fade: 0.4, position: [0.5, 0.655], height: 250}
