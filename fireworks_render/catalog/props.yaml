# Things that stand in places, drawn from back to front. Lengths are in metres, from the middle of
# the thing's foot, with y upward. docs/scenery.md lists the keys of a part.

# Boats

sailboat:
  - {line: [0.8, 1, 0.8, 13.5], width: [0.2, 0.12], shade: 0.3}
  - {line: [5.4, 1.3, 0.8, 13.2, -4.9, 1.1], width: 0.035, shade: 0.2}
  - {line: [0.1, 1.2, -0.1, 7.5, 0.8, 12.5, 1.7, 7.5, 1.5, 1.2], width: 0.025, shade: 0.2}
  - {line: [-0.1, 7.5, 1.7, 7.5], width: 0.06}
  - {line: [0.7, 2.7, -3.6, 2.55], width: [0.5, 0.28], shade: 0.15}
  - {quad: [-2, 1.85, 1.7, 1.7, 3, 1, -2.2, 0.9], shade: 0.3, windows: [4, 1], lit: 0.4, run: 1, pane: [0.5, 0.25], power: 0.3, color: warm}
  - {quad: [-5, 0.95, 5.5, 1.25, 4.3, 0, -4.6, 0], shade: 0.12}
  - {line: [-4.9, 1, -4.9, 1.65, 5.3, 1.9, 5.4, 1.2], width: 0.03}
  - {line: [-2.3, 1, -2.5, 2.1, -1.2, 2.2, -0.6, 1.8], width: 0.12, chance: 0.7}
  - {lamps: [0.8, 13.6], power: 1.2, color: {white: 2, cool: 1}, chance: 0.8}
  - {lamps: [5, 1.6], power: 0.6, color: {red: 1, green: 1}, chance: 0.5}
  - {lamps: [-3.9, 2.2], power: 1, chance: 0.5}
  - {lamps: [5.3, 1.5, 0.8, 13], steps: 15, sag: 0.5, power: 0.25, chance: 0.08}

cruiser:
  - {quad: [-2.8, 4.1, 0.3, 4.1, 1.4, 2.8, -3.2, 2.8], shade: 0.25, glow: [0, 0.05]}
  - {line: [-2.9, 4, -2.2, 5.2, 0, 5.2, 0.3, 4], width: 0.12, shade: 0.2}
  - {line: [-1.6, 5.2, -1.8, 6.6], width: 0.07}
  - {quad: [-3.6, 2.9, 1.8, 2.9, 3.9, 1.4, -3.6, 1.2], shade: 0.35, glow: [0.01, 0.04]}
  - {box: [-3.3, 1.6, 1.9, 2.9], shade: 0.2, windows: [4, 1], power: 0.5, color: {warm: 3, white: 1}, chance: 0.8}
  - {line: [-5.6, 2.9, -3, 2.9], width: 0.15, shade: 0.3}
  - {quad: [-6, 1.2, 7, 1.9, 5.2, 0, -6, 0], shade: 0.28, glow: [0.01, 0]}
  - {line: [1, 2.3, 6.9, 2.6, 6.8, 1.9], width: 0.04, shade: 0.3}
  - {line: [-5.2, 1.3, -5.2, 2.1], width: 0.5, repeat: [2, 0.9, 0.05], chance: 0.7}
  - {lamps: [-1.8, 6.7], power: 1.2, color: white, chance: 0.8}
  - {lamps: [-4.6, 2.7], power: 2.5, chance: 0.7}
  - {lamps: [1.2, 3.1], power: 0.8, color: {red: 1, green: 1}, chance: 0.6}
  - {lamps: [-5.5, 0.4, -1, 0.4], steps: 3, power: 1.2, color: {blue: 2, violet: 1}, chance: 0.25}

ferry:
  - {line: [3, 8, 2.6, 12], width: [0.3, 0.12], shade: 0.3}
  - {quad: [-4.2, 9, -1.8, 9.2, -1.2, 6.6, -4.4, 6.6], shade: 0.3, glow: [0.02, 0.15]}
  - {quad: [2.4, 8.8, 7.4, 8.8, 8, 6.6, 2.4, 6.6], shade: 0.3, windows: [4, 1], power: 0.08, color: cool}
  - {box: [-11, 4.3, 9.5, 6.7], shade: 0.4, glow: [0.1, 0.04], windows: [13, 1], power: 0.9}
  - {box: [-14, 1.8, 12, 4.3], shade: 0.4, glow: [0.08, 0.03], windows: [15, 1], power: 1.1, color: {warm: 2, white: 1}}
  - {line: [-15, 4.35, 12.8, 4.35], width: 0.25, shade: 0.4, glow: [0.25, 0.25]}
  - {line: [-13.5, 6.75, 10.3, 6.75], width: 0.25, shade: 0.4, glow: [0.25, 0.25]}
  - {line: [-13, 7.8, 2, 7.8], width: 0.06, shade: 0.3}
  - {line: [-12.6, 7, -12.6, 8.1], width: 0.45, repeat: [7, 1.15, 0.02]}
  - {quad: [-16, 1.8, 17.5, 2.7, 15, 0, -15.5, 0], shade: 0.12}
  - {lamps: [2.6, 12.1], power: 2, color: white}
  - {lamps: [-14.5, 4.1, -12.5, 6.5, 12.4, 4.1], power: 3}
  - {lamps: [7, 7.2], power: 1.5, color: {red: 1, green: 1}}
  - {lamps: [-15, 5.5, 2.6, 11.8], steps: 13, sag: 0.9, power: 0.4, chance: 0.6}

trawler:
  - {line: [-0.6, 3, -0.6, 8.2], width: [0.2, 0.1]}
  - {line: [-0.6, 3.4, -4.8, 6.3, -0.6, 7.6, 5.8, 2.3], width: 0.07}
  - {line: [-1.5, 6.6, 0.3, 6.6], width: 0.09}
  - {line: [2, 3.8, 2.1, 6.4], width: 0.04}
  - {quad: [0, 3.9, 3, 4, 2.8, 1.4, 0, 1.2], shade: 0.22}
  - {box: [0.3, 2.5, 2.7, 3.8], shade: 0.2, windows: [3, 1], power: 0.25, color: warm, chance: 0.5}
  - {box: [-4.3, 1, -2.2, 1.9]}
  - {quad: [-5.5, 1.1, 1, 1.35, 1, 0, -5.2, 0], shade: 0.07}
  - {quad: [0, 1.3, 6, 2.3, 4.8, 0, 0, 0], shade: 0.07}
  - {lamps: [-0.6, 8.3], power: 1, color: white, chance: 0.6}
  - {lamps: [-0.9, 4.2], power: 3, color: {warm: 1, cool: 1}, chance: 0.4}

dinghy:
  - {line: [-0.9, 0.4, -0.85, 0.9], width: [0.5, 0.44]}
  - {line: [-0.82, 1.24, -0.82, 1.28], width: 0.22}
  - {line: [0.4, 0.4, 0.3, 0.85], width: [0.48, 0.4]}
  - {line: [0.27, 1.18, 0.27, 1.22], width: 0.21}
  - {box: [-2.35, 0.3, -1.95, 0.8]}
  - {quad: [-2, 0.42, 2.3, 0.62, 1.7, 0, -1.9, 0], shade: 0.1}
  - {lamps: [1.7, 0.85], power: 0.5, color: {warm: 2, white: 1, green: 0.5}, chance: 0.6}

buoy:
  - {line: [-0.5, 0.5, 0.1, 2.6, 0.55, 0.5], width: 0.14}
  - {box: [-0.7, 0, 0.7, 0.55]}
  - {lamps: [0.1, 2.8], power: 1.2, color: {red: 1, green: 1}}

freighter:
  - {box: [-82, 9, -66, 33], shade: 0.4, glow: [0.06, 0.3], color: white, windows: [5, 7], lit: 0.4, run: 1, power: 0.8}
  - {box: [-85, 33, -63, 36], shade: 0.3, glow: [0.05, 0.1], color: white}
  - {line: [-74, 36, -74, 46], width: 0.6}
  - {box: [-92, 9, -86, 30], shade: 0.1}
  - {box: [-62, 9, -50, 24], repeat: [5, 26, -1.3], shade: 0.2, glow: [0.03, 0.2], color: sodium, windows: [1, 5], lit: 0, power: 0}
  - {box: [-49, 9, -37, 19], repeat: [5, 26, 0.6], shade: 0.15, glow: [0.03, 0.15], color: cool, windows: [1, 4], lit: 0, power: 0}
  - {line: [88, 12, 88, 27], width: 0.6}
  - {quad: [-100, 10, 102, 12.5, 92, 0, -96, 0], shade: 0.04}
  - {lamps: [-95, 12, 85, 13], steps: 9, power: 5, color: {sodium: 1, white: 1}}
  - {lamps: [-74, 47, 88, 28, -64, 32], power: 12, color: white}

# Landmarks

lighthouse:
  - {box: [2, 0, 11, 4], shade: 0.3, glow: [0.02, 0.1], color: warm, windows: [3, 1], lit: 0.6, power: 0.6}
  - {quad: [-1.5, 17, 1.5, 17, 2.5, 0, -2.5, 0], shade: 0.5, glow: [0.03, 0.3], color: white}
  - {box: [-2.3, 17, 2.3, 17.6]}
  - {quad: [0, 21.8, 0, 21.8, 1.6, 20, -1.6, 20]}
  - {lamps: [0, 18.8], power: 45, color: {white: 2, green: 1}}

suspension bridge:
  - {line: [-260, 128, 260, 128], steps: 44, sag: 82, to: 42, width: 0.35, shade: 0.4, glow: [0.03, 0.1]}
  - {line: [-260, 128, 260, 128], steps: 22, sag: 82, width: 1.2, shade: 0.4, glow: [0.08, 0.08]}
  - {line: [260, 128, 500, 40], steps: 8, sag: 13, width: 1.2, shade: 0.4, glow: [0.08, 0.08]}
  - {line: [-260, 128, -500, 40], steps: 8, sag: 13, width: 1.2, shade: 0.4, glow: [0.08, 0.08]}
  - {quad: [-268, 132, -264, 132, -263, 0, -270, 0], repeat: [2, 520, 0], shade: 0.4, glow: [0.03, 0.4], color: warm}
  - {quad: [-256, 132, -252, 132, -250, 0, -257, 0], repeat: [2, 520, 0], shade: 0.4, glow: [0.06, 0.7], color: warm}
  - {box: [-266, 66, -254, 70], repeat: [3, 0, 29], shade: 0.4, glow: [0.1, 0.15], color: warm}
  - {box: [254, 66, 266, 70], repeat: [3, 0, 29], shade: 0.4, glow: [0.1, 0.15], color: warm}
  - {line: [-640, 20, 640, 20], steps: 16, sag: -21, width: 5, shade: 0.12, glow: [0.1, 0], color: sodium}
  - {box: [430, 0, 435, 28], repeat: [2, -865, 0], shade: 0.15}
  - {box: [495, 0, 512, 36], repeat: [2, -1007, 0], shade: 0.2, glow: [0.02, 0.1], color: warm}
  - {box: [575, 0, 579, 22], repeat: [2, -1154, 0], shade: 0.15}
  - {lamps: [-640, 27, 640, 27], steps: 46, sag: -21, power: 5, color: {sodium: 2, warm: 1}}
  - {lamps: [-260, 128, 260, 128], steps: 30, sag: 82, power: 2.5}
  - {lamps: [260, 128, 500, 40], steps: 13, sag: 13, power: 2.5}
  - {lamps: [-260, 128, -500, 40], steps: 13, sag: 13, power: 2.5}
  - {lamps: [-260, 135, 260, 135], power: 8, color: red}

stayed bridge:
  - {line: [-370, 32, 10, 39], steps: 22, to: [-180, 140], width: 0.4, shade: 0.4, glow: [0.04, 0.3]}
  - {line: [30, 39, 370, 32], steps: 20, to: [200, 140], width: 0.4, shade: 0.4, glow: [0.04, 0.3]}
  - {line: [-192, 0, -180, 120, -168, 0], repeat: [2, 380, 0], width: 4, shade: 0.4, glow: [0.15, 0.6]}
  - {line: [-180, 118, -180, 152], repeat: [2, 380, 0], width: [5, 2.5], shade: 0.4, glow: [0.1, 0.25]}
  - {line: [-640, 16, 640, 16], steps: 16, sag: -22, width: 4.5, shade: 0.12, glow: [0.1, 0], color: sodium}
  - {box: [380, 0, 384, 24], repeat: [4, 75, -3], shade: 0.2}
  - {box: [-384, 0, -380, 24], repeat: [4, -75, -3], shade: 0.2}
  - {lamps: [-640, 23, 640, 23], steps: 42, sag: -22, power: 5, color: {sodium: 1, white: 1}}
  - {lamps: [-180, 154, 200, 154], power: 8, color: red}

wheel:
  - {line: [0, 50], steps: 24, circle: 44, to: [0, 50], width: 0.3, shade: 0.4, glow: [0.3, 0.3]}
  - {line: [0, 50], steps: 32, circle: 44, width: 0.9, shade: 0.4, glow: [0.7, 0.7]}
  - {line: [-20, 0, 0, 50, 17, 0], width: 1.6, shade: 0.4, glow: [0.1, 0.25], color: white}
  - {lamps: [0, 50], steps: 24, circle: 46, power: 1.6}
  - {lamps: [0, 50], power: 14, color: white}

television tower:
  - {quad: [-3, 215, 3, 215, 8, 0, -8, 0], shade: 0.4, glow: [0.25, 0.03]}
  - {line: [0, 230, 0, 268], width: [4.5, 2.6], shade: 0.4, glow: [0.08, 0.4]}
  - {line: [0, 268, 0, 305], width: [1.5, 0.6], shade: 0.4, glow: [0.1, 0.15]}
  - {quad: [-16, 214, 16, 214, 5, 203, -5, 203], shade: 0.4, glow: [0.1, 0.6]}
  - {box: [-16, 214, 16, 223], shade: 0.1, windows: [9, 2], power: 0.9, color: warm}
  - {quad: [-7, 231, 7, 231, 14, 223, -14, 223], shade: 0.3, glow: [0.03, 0.1]}
  - {lamps: [0, 306, 0, 269, 0, 140], power: 5, color: red}

crane:
  - {line: [-10, 0, -10, 48, 10, 48, 10, 0], width: 1.5, shade: 0.3, glow: [0.06, 0.3], color: sodium}
  - {line: [-10, 16, 10, 16, -10, 44], width: 0.9, shade: 0.3, glow: [0.1, 0.2], color: sodium}
  - {line: [-28, 46, 10, 46, 34, 92], width: 2.2, shade: 0.3, glow: [0.03, 0.15], color: sodium}
  - {line: [-26, 47, 4, 70, 10, 48, 4, 70, 26, 77], width: 0.7, shade: 0.3, glow: [0.03, 0.1], color: sodium}
  - {box: [-22, 47, -9, 53], shade: 0.3, glow: [0.05, 0.1], color: white}
  - {lamps: [-18, 44, -2, 44, 8, 44], power: 9, color: {sodium: 2, white: 1}}
  - {lamps: [34, 93], power: 3, color: red}

church:
  - {quad: [3, 15, 21, 15, 24, 9, 2, 9], shade: 0.4}
  - {box: [2, 0, 23, 9], shade: 0.5, glow: [0.04, 0.3], color: warm, windows: [5, 1], power: 0.1}
  - {box: [-3, 0, 1.4, 25], shade: 0.5, glow: [0.22, 0.8], color: warm}
  - {box: [1.2, 0, 3.2, 25], shade: 0.5, glow: [0.07, 0.25], color: warm}
  - {line: [-0.8, 20.5, -0.8, 22.5], width: 1.2}
  - {line: [-0.8, 16.5, -0.8, 16.6], width: 1.8, shade: 0.2}
  - {quad: [0, 41, 0, 41, 3.5, 25, -3.4, 25], shade: 0.15, glow: [0.02, 0.25], color: warm}
  - {line: [0, 40, 0, 43.5], width: 0.25}

dome:
  - {line: [0, 27, 0, 29], width: 19, shade: 0.35, glow: [0.08, 0.5], color: {warm: 2, mercury: 1}}
  - {line: [0, 38, 0, 46], width: [3, 0.4], shade: 0.4, glow: [0.1, 0.4], color: warm}
  - {box: [-10, 15, 10, 26], shade: 0.5, glow: [0.2, 0.8], color: warm, windows: [7, 1], pane: [0.4, 0.7], lit: 0, power: 0}
  - {box: [-22, 0, 22, 15], shade: 0.5, glow: [0.05, 0.4], color: warm, windows: [11, 1], pane: [0.4, 0.7], lit: 0, power: 0}

# On piers and roofs

street lamp:
  - {line: [0, 0, 0, 4.2], width: [0.16, 0.09], shade: 0.08, glow: [0.5, 0.05]}
  - {quad: [-0.08, 4.85, 0.08, 4.85, 0.3, 4.62, -0.3, 4.62]}
  - {lamps: [0, 4.42], power: 30}

terrace:
  - {line: [3, 0, 3.03, 3.6, 2.3, 3.5, 3.8, 3.7], width: 0.04}
  - {box: [-4.6, -20, -3.5, 2.1], shade: 0.14}
  - {line: [-4.3, 2.1, -4.3, 2.5], repeat: [2, 0.45, 0.05], width: 0.2}
  - {line: [-3.5, 1, 3.5, 1], repeat: [2, 0, -0.45], width: 0.035}
  - {line: [-3.5, 0, -3.5, 1], repeat: [6, 1.4, 0], width: 0.04}
  - {box: [-3.6, -12, 3.6, 0], shade: 0.18, glow: [0.01, 0.1], color: sodium, windows: [6, 5], pane: [0.4, 0.5], lit: 0.2, power: 0.06}

pitched roof:
  - {box: [-5.6, -9, 5.6, 0.1], shade: 0.3, glow: [0.01, 0.12], color: sodium, windows: [5, 3], pane: [0.35, 0.5], lit: 0.2, power: 0.1}
  - {box: [-4.9, 1, -3.6, 3.5], shade: 0.2}
  - {line: [-4.7, 3.5, -4.7, 3.95], repeat: [3, 0.45, 0.02], width: 0.2}
  - {quad: [-4.6, 2.4, 3.4, 2.4, 6, 0, -6, 0], shade: 0.3}
  - {line: [-4.7, 2, 3.7, 2], repeat: [5, 0, -0.42], width: 0.07, shade: 0.1}
  - {line: [-4.6, 2.42, 3.4, 2.42], width: 0.14, shade: 0.2}
  - {box: [1.6, 1.8, 2.4, 3.3], shade: 0.04, chance: 0.7}
  - {line: [-0.5, 2.4, -0.48, 5.6, -1.2, 5.5, 0.3, 5.7, -0.48, 5.6, -0.48, 5.1, -1, 5.1, 0.1, 5.1], width: 0.04, chance: 0.5}
  - {line: [0.9, 2.4, 1, 4.4, 0.5, 4.7, 1.5, 4.1], width: 0.035, chance: 0.4}
  - {line: [3, 2.2, 3.05, 3.1], width: [0.06, 0.55], chance: 0.3}
  - {line: [-2.9, 2.3, -2.9, 3], repeat: [2, 0.5, -0.2], width: 0.14, chance: 0.5}
  - {quad: [4.2, 1.9, 4.9, 1.9, 5.6, 1.4, 3.6, 1.4], chance: 0.5}
  - {box: [3.8, 0, 5.4, 1.45], chance: 0.5}
  - {box: [-1.8, 0.4, -0.6, 1.6], shade: 0.02, windows: [2, 1], power: 0.12, color: {warm: 1, sodium: 1}, chance: 0.15}

flat roof:
  - {box: [-5, -11, 5, 1], shade: 0.3, glow: [0.01, 0.12], color: sodium, windows: [4, 4], pane: [0.45, 0.5], lit: 0.2, power: 0.1}
  - {box: [-5.2, 0.9, 5.2, 1.15], shade: 0.15}
  - {box: [-3.6, 1, -1.2, 2.9], shade: 0.03, chance: 0.6}
  - {box: [1, 1, 1.9, 2.1], repeat: [2, 1.5, -0.3], shade: 0.03}
  - {line: [3.9, 1, 3.95, 4.6], width: 0.05, chance: 0.6}

# People, seen from behind

man:
  - &legs {line: [-0.12, 0, -0.1, 0.5, -0.08, 0.92, 0.08, 0.92, 0.11, 0.5, 0.15, 0], width: 0.16, shade: 0.02}
  - &trunk {line: [0, 0.95, 0, 1.3], width: [0.36, 0.38], shade: 0.03}
  - &shoulders {line: [-0.17, 1.39, 0, 1.45, 0.17, 1.39], width: 0.13, shade: 0.03}
  - &left {line: [-0.2, 1.38, -0.26, 1.1, -0.2, 0.86], width: 0.1, shade: 0.03}
  - {line: [0.2, 1.38, 0.28, 1.1, 0.18, 0.9], width: 0.1, shade: 0.03}
  - &head {line: [0.01, 1.6, 0.015, 1.67], width: [0.155, 0.185], soft: 0.015, shade: 0.03}

woman:
  - {line: [-0.05, 0, -0.07, 0.8, 0.06, 0.8, 0.08, 0], width: 0.13, shade: 0.02}
  - {quad: [-0.15, 1.1, 0.15, 1.1, 0.22, 0.62, -0.21, 0.62], shade: 0.03}
  - {line: [0, 1.05, 0.01, 1.24], width: [0.29, 0.34], shade: 0.03}
  - {line: [-0.12, 1, -0.22, 1.06, -0.15, 1.3, 0.17, 1.3, 0.23, 1.05, 0.1, 1], width: 0.09, shade: 0.03}
  - {line: [0.02, 1.38, 0.035, 1.54], width: [0.22, 0.19], soft: 0.02, shade: 0.03}

couple:
  - *legs
  - *trunk
  - *shoulders
  - *left
  - *head
  - {quad: [0.2, 1.1, 0.5, 1.1, 0.58, 0, 0.2, 0], shade: 0.03}
  - {line: [0.37, 1, 0.35, 1.22], width: [0.32, 0.36], shade: 0.03}
  - {line: [0.2, 1.39, 0.5, 1.31, 0.57, 1.1], width: 0.1, shade: 0.03}
  - {line: [0.31, 1.38, 0.24, 1.52], width: [0.21, 0.19], shade: 0.03}

photographer:
  - *legs
  - *trunk
  - *shoulders
  - *left
  - *head
  - {line: [0.19, 1.4, 0.34, 1.52, 0.27, 1.8], width: 0.085, shade: 0.03}
  - {box: [0.17, 1.8, 0.32, 1.88], shade: 0.03, glow: [5, 2], color: {cool: 2, warm: 1}}
