# yaml-language-server: $schema=fwrender.schema.json
# A project's new version over a harbour, with thanks to its contributors.
vars:
  project: {sample: Widget}
  version: {sample: "3.0"}
  message: Out now
  # Optional: a logo, and a text file with one name on each line.
  logo: ""
  contributors: ""
  thanks: Thank you
  # With contributors, the video is as long as their names need.
  length: {by: $contributors, "": 16, else: auto}
  finale: {by: $contributors, "": true, else: false}
palettes:
  brand: ["#1e9bff", "#14ffb4", "#ffa030", "#e4ecff"]
seed: 5
duration: $length
fade_out: 1.2
highlight: 3.4..7.4
scenery: harbour
fit_to_photo: true
timeline:
  # Already in the sky on the first frame, which chat apps show
  - {at: -1.2, effect: chrysanthemum, position: [0.42, 0.27], scale: 0.86, color: "#1e9bff"}
  - {at: -1.15, effect: brocade, position: [0.67, 0.34], scale: 0.62}
  - {at: -0.8, effect: pistil, position: [0.24, 0.44], scale: 0.42, color: "#14ffb4"}
  - {at: -0.6, effect: peony, position: [0.58, 0.54], scale: 0.26, color: "#e4ecff"}
  # The display
  - {at: 0.5, show: celebration, until: 6, rate: 2.2, color: brand}
  - {at: 1.2, snap: beat, text: $project, color: "#e4ecff", hold: 5.8,
     position: [0.5, 0.19], height: 260, max_width: 0.76, max_height: 0.2}
  - {at: 2.4, snap: beat, text: $version, hold: 4.6,
     position: [0.5, 0.43], height: 360, max_width: 0.76, max_height: 0.21}
  - {at: -1, until: 8.5, if: $logo, caption: {image: $logo},
     position: [0.5, 0.76], height: 190, max_width: 0.5}
  - {at: 7.7, if: $finale, show: finale, color: brand}
  # The contributors
  - {at: 8, if: $contributors, show: celebration, until: end, rate: 1.8, color: brand}
  - {at: 8.8, if: $contributors, caption: $thanks, font: script, color: "#f2c766", fade: 0.8,
     position: [0.5, 0.125], height: 120, max_width: 0.5, max_height: 0.11}
  - {at: 9, if: $contributors, credits: $contributors, weight: 600,
     position: [0.5, 0.46], max_height: 0.5}
  # The closing card
  - {at: 8.6, caption: "$project $version", color: "#ffe9c4", fade: 1,
     position: [0.5, 0.845], height: 96, max_height: 0.09}
  - {at: 2.4, if: $message, caption: $message, font: serif, color: "#ffe9c4", fade: 1,
     position: [0.5, 0.925], height: 64, max_height: 0.05}
  - {at: 9, if: $logo, caption: {image: $logo}, fade: 1,
     position: [0.14, 0.11], height: 110, max_width: 0.18}
