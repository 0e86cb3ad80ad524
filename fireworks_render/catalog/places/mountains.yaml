description: Snowy peaks under the moon, and a village in the valley.
horizon: 0.79
ambient: "#1c2a48"
street: "#a06c30"
haze: "#121c34"

sky:
  stars: 900
  glows:
    - {color: "#020410", reach: 1500}
    - {color: "#0e2048", reach: 260, profile: [1.3, 1, 0.75, 0.6]}
  clouds:
    - size: 380
      streaks: 7
      cover: 0.4
      soft: 1
      opacity: 0.7
      glows:
        - {color: "#040714", reach: 1500}
        - {color: "#28385a", reach: 300, profile: [1.4, 1, 0.6, 0.45]}

ranges:
  - {profile: [185, 210, 185, 145, 165, 230, 260, 210], size: 380, haze: 0.5, moon: "#485a7e", snow_line: 0.2}
  - {profile: [315, 255, 130, 48, 30, 62, 150, 255], size: 400, haze: 0.24, moon: "#405276", snow_line: 0.36}

far:
  # Wooded slopes, with farms and a road.
  - depth: 0.004
    hill: [115, 80, 48, 22, 16, 34, 62, 100]
    bumpy: 0.3
    ground: 0.25
    scale: 0.45
    haze: 0.25
    things:
      - {build: conifers, every: 0.5, up: [0, 1], clumps: -0.95, height: 22}
      - {build: buildings, every: 9, within: [0.1, 0.9], up: [0, 0.6], clumps: 1, height: 7, width: 13, gabled: 1, offices: 0, roof: 0.7, window: 1.3, glow: 0.5}
      - {build: lamps, every: 7, up: [0, 0.7], profile: [0.2, 1, 1, 1, 0.2], clumps: 0.97, power: 3.5, color: &village {sodium: 4, warm: 5, white: 1.5, cool: 0.5}}
      - {build: lamps, count: 4, up: [0.2, 0.6], row: 9, gap: 30, slope: 0.18, power: 2, spread: 0.4, color: sodium}
      - {build: mist, count: 4, length: 360, height: 14, opacity: 0.25}

dry:
  far:
    - {depth: 0.004, deep: 1.1, ground: 0.32, haze: 0.08}
    # The valley.
    - depth: 0.012
      deep: 0.78
      scale: [0.4, 1.6]
      haze: [0.24, 0.03]
      things:
        - {build: conifers, every: 0.7, clumps: -1, profile: [1, 1, 0.8, 0.6, 0.8, 1, 1], height: 19}
        - {build: buildings, every: 2.6, within: [0.14, 0.88], profile: [0.6, 1, 1, 0.6], clumps: 1, height: 7.5, spread: 0.3, width: 13, gabled: 1, offices: 0, roof: 0.7, lit: 0.3, window: 2, glow: 0.8}
        - {build: lamps, every: 4.4, within: [0.14, 0.88], profile: [0.1, 1, 1, 0.1], clumps: 0.97, height: 6, power: 11, spread: 1.3, color: *village}
        - {build: lamps, every: 55, within: [0.15, 0.85], clumps: 0.9, row: 9, gap: 24, slope: 0.1, power: 26, spread: 0.6, color: {sodium: 3, warm: 1}}
    - across: [0.3, 0.42]
      depth: 0.4
      scale: 1.5
      haze: 0.1
      things:
        - {build: props, count: 1, kinds: {church: 1}, power: 1.3}
  near:
    # The forest below us.
    - depth: 0.85
      deep: 0.4
      scale: [2.8, 5]
      haze: [0.03, 0]
      things:
        - {build: conifers, every: 4.5, clumps: -0.5, profile: [1.3, 1, 0.75, 0.7, 0.9, 1.2], height: 17, shade: 0.035}
    - &slope
      across: [-0.03, 0.3]
      depth: 1.25
      hill: [150, 110, 55, 20]
      scale: 15
      things:
        - {build: conifers, every: 50, within: [0, 0.7], up: [0, 0.4], profile: [1.25, 0.85, 0.5], height: 21, shade: 0.025, snow: 0.16}
    - <<: *slope
      across: [1.03, 0.82]
      scale: 11

wet:
  far:
    # The village, along the shore.
    - depth: 0.015
      hill: [20, 14, 16, 22]
      ground: 0.6
      scale: 1
      haze: 0.1
      things:
        - {build: conifers, every: 4, up: [0, 1], clumps: -0.9, height: 17, snow: 0.3}
        - {build: buildings, every: 9, within: [0.25, 0.8], up: [0, 0.9], clumps: 0.75, height: 6.5, width: 11, gabled: 1, offices: 0, roof: 0.9, lit: 0.4, window: 1.3}
        - {build: lamps, every: 14, within: [0.25, 0.8], up: [0, 0.7], power: 7, color: *village}
        - {build: props, count: 1, within: [0.3, 0.42], kinds: {church: 1}}
  near: [*slope]
