# yaml-language-server: $schema=fwrender.schema.json
# Your logo as a firework, then a greeting by name. Made for `fwrender batch`.
vars:
  logo: company-card-logo.svg
  color: "#1e9bff"
  message: Thank you for a wonderful year
  greeting: Happy New Year
  name: {sample: Friend}
  sender: From all of us
  photo: ""  # Optional: a portrait under the name.
  focus: ""  # The point of the photo to keep if it is cropped, such as 0.3,0.4.
palettes:
  brand: [$color, "#ffa030", "#e4ecff"]
seed: 4
duration: 19
fade_out: 1.2
scenery: harbour
timeline:
  # Already in the sky on the first frame, which chat apps show
  - {at: -1.2, effect: chrysanthemum, position: [0.38, 0.25], scale: 0.9, color: $color}
  - {at: -1.1, effect: brocade, position: [0.68, 0.29], scale: 0.74}
  - {at: -0.7, effect: peony, position: [0.17, 0.44], scale: 0.44, color: "#e4ecff"}
  - {at: -0.6, effect: peony, position: [0.85, 0.47], scale: 0.38, color: $color}
  - {at: -0.8, effect: comet, position: [0.5, horizon], scale: 0.55, color: "#ffa030",
     repeat: {count: 9, fan: 80}}
  # The same for everyone, so a batch makes it once
  - {at: 0.5, show: celebration, until: 6, color: brand}
  - {at: 2, snap: beat, if: $logo, image: $logo, position: [0.5, 0.33], height: 460, max_width: 0.6, hold: 3}
  - {at: -1, until: 11.5, if: $message, caption: $message, font: serif, color: "#ffe9c4", fade: 1,
     position: [0.5, 0.86], height: 90, max_height: 0.14}
  - {at: 7, show: finale, until: 10, color: brand}
  - {at: 13, show: celebration, until: 16, color: brand, rate: 2}
  # The closing card
  - {at: end - 6.5, snap: beat, text: $greeting, font: serif, until: end,
     position: [0.5, 0.18], height: 200, max_width: 0.74, max_height: 0.17}
  - {at: end - 5, snap: beat, if: $name, text: $name, font: script, color: "#e4ecff", until: end,
     position: [0.5, 0.39], height: 320, max_width: 0.84, max_height: 0.2}
  - {at: end - 5, if: $photo, caption: {image: $photo, crop: auto, focus: $focus, border: "#f2c766"}, fade: 1,
     position: [0.5, 0.67], height: 250}
  - {at: end - 4.5, if: $sender, caption: $sender, font: serif, color: "#ffe9c4", fade: 1,
     position: [0.5, 0.87], height: 76, max_height: 0.1}
