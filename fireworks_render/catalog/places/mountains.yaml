description: Snowy peaks, and a village by a lake.
horizon: 0.77
water: 0.35
street: "#845a28"
hours: [afterglow, blue, blue, moonlit, moonlit, afterglow, violet]

ranges:
  - {profile: [230, 270, 210, 150, 180, 270, 330, 280], size: 760, haze: 0.5, moon: 1.8, snow_line: 0.3}
  - one_of:
      - &flank {profile: [420, 340, 210, 90, 30, 50, 130, 220], size: 850, haze: 0.2, moon: 1.1, snow_line: 0.48}
      - {<<: *flank, profile: [260, 330, 300, 190, 90, 40, 20, 60]}
      - {<<: *flank, profile: [330, 170, 50, 20, 80, 220, 360, 420]}

far:
  # Wooded slopes, with farms and a road.
  - depth: -0.021
    hill: [115, 80, 48, 22, 16, 34, 62, 100]
    bumpy: 0.3
    ground: 0.16
    scale: 0.45
    haze: 0.14
    things:
      - {build: conifers, every: 0.5, up: [0, 1], clumps: -0.9, height: 20}
      - {build: conifers, every: 1.2, up: [0.8, 1], height: 19}
      - {build: buildings, every: 30, within: [0.1, 0.9], up: [0, 0.6], clumps: 1, height: 7, width: 13, gabled: 1, offices: 0, roof: 0.7, window: 1.3, glow: 0.5}
      - {build: lamps, every: 26, up: [0, 0.7], profile: [0.2, 1, 1, 1, 0.2], clumps: 0.97, power: 3.5, color: &village {sodium: 6, warm: 4, white: 0.6}}
      - {build: lamps, count: 2, up: [0.2, 0.6], row: 9, gap: 30, slope: 0.18, power: 2, spread: 0.4, color: sodium}
      - {build: mist, count: 9, up: [0.4, 1], length: 380, height: 20, opacity: 0.4}

dry:
  far:
    - {depth: -0.02, deep: 1.1, hill: 9, bumpy: 0.9, ground: 0.55, haze: 0.12}
    - {depth: -0.02, deep: 0.04, hill: 9, scale: 0.48, haze: 0.18, things: [
        {build: conifers, every: 1.3, up: [0, 1], clumps: 0.95, height: 21, shade: 0.03}]}
    - {depth: 0.01, deep: 0.8, scale: [0.5, 2], haze: [0.2, 0.02], things: [
        {build: conifers, every: 0.45, snow: 0.15, clumps: -0.95, profile: [1, 1, 0.8, 0.6, 0.8, 1, 1], height: 21, shade: 0.03}]}
    # The village, strung along its road.
    - across: [0.16, 0.74]
      shift: [-0.1, 0.2]
      depth: [0.02, 0.08, 0.14, 0.15, 0.24]
      deep: 0.26
      crooked: 10
      scale: [0.55, 1.5]
      haze: [0.15, 0.03]
      things:
        - {build: buildings, every: 3.5, profile: [0.7, 1, 1.1, 1, 0.7], clumps: 0.85, height: 8, spread: 0.3, width: 13, gabled: 1, offices: 0, roof: 0.9, lit: 0.3, window: 2.6, glow: 1.8}
        - {build: lamps, every: 6, profile: [0.2, 1, 1, 1, 0.2], clumps: 0.95, height: 6, power: 34, spread: 1.3, color: *village}
        - {build: lamps, count: 3, within: [-0.2, 1.2], row: 12, gap: 26, slope: 0.1, power: 26, spread: 0.6, color: {sodium: 3, warm: 1}}
        - {build: mist, count: 3, length: 300, height: 18, opacity: 0.3}
        - {build: props, count: 1, within: [0.4, 0.7], kinds: {church: 1}, power: 2}
  near:
    # The wooded slope that we stand on.
    - &slope
      across: [-0.03, 0.75]
      shift: [-0.2, 0]
      depth: 1.1
      hill: [230, 170, 105, 55, 25, 0]
      ground: 0.05
      scale: 5
      things:
        - {build: conifers, every: 12, up: [0.2, 1], profile: [1.4, 0.8, 1.1, 0.6], clumps: 0.9, height: 17, shade: 0.02}
    - {<<: *slope, across: [1.03, 0.6], shift: [0, 0.15], hill: [120, 80, 40, 0]}
    - across: [-0.01, 0.1]
      depth: 1.25
      scale: 20
      things:
        - one_of:
            - {build: conifers, count: 3, profile: [1.2, 0.7], height: 24, shade: 0.02, snow: 0.08}
            - {build: conifers, count: 2, profile: [1.3, 0.9], height: 26, shade: 0.02}
            - {build: branches, count: 3, height: 27, droop: -0.2}

wet:
  far:
    # The village, climbing from the shore.
    - depth: 0.02
      crooked: 2
      hill: [52, 34, 20, 30, 44, 30, 46]
      ground: 0.55
      scale: 0.95
      haze: 0.08
      things:
        - {build: conifers, every: 1.2, up: [0, 1], clumps: -0.95, height: 18, snow: 0.25}
        - {build: buildings, every: 4.5, within: [0.12, 0.9], up: [0, 0.8], profile: [0.6, 0.9, 1.2, 1, 0.6], clumps: 0.9, height: 7.5, width: 11, gabled: 1, offices: 0, roof: 0.9, lit: 0.3, window: 2, glow: 1.3}
        - {build: lamps, every: 9, within: [0.12, 0.9], up: [0, 0.75], clumps: 0.95, height: 5, power: 16, spread: 1.2, color: *village}
        - {build: props, count: 1, within: [0.28, 0.4], up: [0.3, 0.5], kinds: {church: 1}, power: 2}
    # A wooded point, with a lodge.
    - across: [1.08, 0.76]
      shift: [-0.05, 0.06]
      depth: [0.2, 0.17, 0.15]
      crooked: 4
      hill: [60, 34, 3]
      ground: 0.6
      scale: 2.2
      things:
        - {build: conifers, every: 5, within: [0, 0.85], up: [0.2, 1], clumps: 0.6, height: 18, shade: 0.03, snow: 0.3}
        - {build: buildings, count: 2, within: [0.45, 0.9], up: [0.05, 0.2], height: 6.5, width: 11, gabled: 1, offices: 0, roof: 0.9, lit: 0.45, window: 1.2, glow: 0.5}
        - {build: lamps, count: 3, within: [0.45, 0.95], height: 3, power: 60, color: *village}
  near:
    - across: [-0.03, 0.3]
      shift: [-0.06, 0]
      depth: 1.08
      hill: [105, 75, 38, 0]
      ground: 0.7
      scale: 10
      things:
        - {build: conifers, count: 9, within: [0, 0.6], up: [0.5, 1], profile: [1.6, 0.9, 0.4], height: 17, shade: 0.03, snow: 0.45}
