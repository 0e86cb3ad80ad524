# yaml-language-server: $schema=fwrender.schema.json
# Your logo as a firework, then a greeting by name. Made for `fwrender batch`.
vars:
  logo: {sample: company-card-logo.svg}
  color: "#1e9bff"
  message: Thank you for a wonderful year
  greeting: Happy New Year
  name: {sample: Friend}
  sender: From all of us
  photo: ""  # Optional: a portrait under the name.
  focus: ""  # The point of the photo to keep if it is cropped, such as 0.3,0.4.
palettes:
  brand: [$color, gold, $color, gold, "#e4ecff"]
seed: 4
duration: 19
fade_out: 0.6
highlight: end - 3.6..end - 0.6
scenery: harbour
fit_to_photo: true
timeline:
  # Already in the sky on the first frame, which chat apps show
  - {at: -1.1, effect: chrysanthemum, position: [0.44, 0.26], scale: 0.82, color: $color}
  - {at: -1.2, effect: brocade, position: [0.64, 0.32], scale: 0.55}
  - {at: -0.7, effect: peony, position: [0.28, 0.42], scale: 0.3, color: "#e4ecff"}
  - {at: -0.7, effect: peony, position: [0.57, 0.49], scale: 0.22, color: $color}
  - {at: -0.7, effect: comet, position: [0.46, horizon], scale: 0.5, color: gold,
     repeat: {count: 9, fan: 70}}
  # The same for everyone, so a batch makes it once
  - {at: 0.5, show: celebration, until: 6, rate: 2.2, color: brand}
  - {at: 2, snap: beat, if: $logo, image: $logo, position: [0.5, 0.33], height: 460, max_width: 0.6, hold: 3}
  - {at: -1, until: 12.5, if: $message, caption: $message, font: serif, color: "#ffe9c4", fade: 1,
     position: [0.5, 0.86], height: 90, max_height: 0.14}
  - {at: 7, show: finale, until: 12, color: brand}
  # The closing card
  - {at: 13.2, show: calm, rate: 2.2, color: brand}
  - {at: end - 3.7, show: calm, until: end - 1.6, rate: 2, color: brand}
  - {at: 13.8, snap: beat, text: $greeting, font: serif, until: end,
     position: [0.5, 0.18], height: 200, max_width: 0.68, max_height: 0.17}
  - {at: 13.8, if: $sender, caption: $sender, font: serif, color: "#ffe9c4", fade: 1,
     position: [0.5, 0.87], height: 76, max_height: 0.1}
  # Only the last four seconds are personal
  - {at: end - 4, if: $name, text: $name, font: script, color: "#e4ecff", launch: false, form: 0.4, until: end,
     position: [0.5, 0.39], height: 320, max_width: 0.76, max_height: 0.2}
  - {at: end - 4, if: $photo, caption: {image: $photo, crop: auto, focus: $focus, border: "#f2c766"},
     fade: 0.4, position: [0.5, 0.67], height: 250}
