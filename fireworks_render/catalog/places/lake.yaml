description: Wooded hills round a lake.
horizon: 0.73
water: 0.45
street: "#5c4020"
hours: [afterglow, afterglow, blue, blue, violet, teal, moonlit]

ranges:
  - {profile: [130, 115, 80, 50, 36, 52, 40, 24], size: 520, haze: 0.75, moon: 0.3, snow_line: 1.2}

far:
  - depth: -0.004
    hill: [120, 92, 58, 26, 14, 22, 44, 66]
    ground: 0.015
    scale: 0.24
    haze: 0.46
    things:
      - {build: conifers, every: 1.8, up: [0.9, 1], clumps: -0.6, height: 22, shade: 0.02}
      - {build: conifers, every: 0.9, up: [0, 0.9], clumps: -0.9, height: 26, shade: 0.02}
      - {build: lamps, every: 45, up: [0, 0.55], clumps: 1, power: 0.5, color: &village {sodium: 3, warm: 5, white: 2, cool: 1}}
  # The far shore and its village.
  - depth: 0.004
    crooked: 1
    hill: [40, 22, 9, 5, 8, 20, 30, 24]
    ground: 0.015
    scale: 0.6
    haze: 0.22
    things:
      - {build: conifers, every: 2.4, up: [0.3, 1], clumps: -0.7, height: 20, shade: 0.02}
      - {build: broadleaves, every: 3.5, up: [0, 0.9], clumps: -0.7, height: 14, shade: 0.02}
      - {build: buildings, every: 12, within: [0.6, 0.86], up: [0, 0.6], clumps: 0.95, height: 7, width: 11, gabled: 1, offices: 0, window: 1.6}
      - {build: props, count: 1, within: [0.7, 0.78], up: [0.05, 0.1], kinds: {church: 1}}
      - {build: lamps, every: 14, within: [0.55, 0.9], up: [0, 0.5], clumps: 0.95, power: 9, spread: 1.6, color: *village}
      - {build: lamps, every: 90, clumps: 0.8, height: 4, power: 9, spread: 1.4, color: *village}
      - {build: mist, count: 4, length: 330, height: 9, opacity: 0.3}
  # Two headlands.
  - across: [-0.02, 0.38]
    shift: [-0.14, 0]
    depth: [0.13, 0.11, 0.06]
    crooked: 3
    hill: [135, 105, 66, 38, 12, 0]
    ground: 0.015
    scale: [1, 1.5]
    haze: 0.07
    things:
      - {build: conifers, every: 3.4, up: [0.75, 1], profile: [1, 1, 1, 1, 0.9, 0.5], clumps: -0.5, height: 22, shade: 0.02}
      - {build: conifers, every: 3, up: [0, 0.8], within: [0, 0.85], height: 18, shade: 0.02}
      - {build: broadleaves, every: 7, up: [0, 0.95], within: [0, 0.96], clumps: -0.8, height: 14, shade: 0.02}
      - {build: buildings, count: 7, within: [0.2, 0.85], up: [0, 0.3], height: 6, width: 10, gabled: 1, offices: 0, lit: 0.55, window: 2, glow: 2}
      - {build: lamps, count: 9, within: [0.2, 0.9], height: 3, power: 16, color: *village}
  - across: [1.02, 0.83]
    depth: [0.2, 0.17]
    crooked: 3
    hill: [36, 22, 8, 0]
    ground: 0.015
    scale: [2, 2.4]
    haze: 0.03
    things:
      - {build: conifers, every: 11, up: [0.4, 1], profile: [1, 1, 0.8, 0.4], height: 24, shade: 0.02}
      - {build: broadleaves, every: 14, up: [0, 0.8], profile: [1, 1, 0.8, 0.3], height: 13, shade: 0.02}
      - {build: rocks, count: 9, within: [0.8, 1.12], size: 1.6}

wet:
  far:
    - across: [0.3, 0.85]
      depth: 0.04
      deep: 0.14
      scale: [1.2, 2.8]
      haze: [0.12, 0.02]
      things:
        - {build: props, every: 190, kinds: {sailboat: 3, dinghy: 3, cruiser: 1}, turned: 0.5, power: 1.5, accent: warm}
  near:
    - one_of:
        - across: [0.3, 0.1]
          shift: [-0.05, 0.12]
          depth: [0.66, 1.25]
          scale: [30, 66]
          things:
            - {build: pier, count: 6, even: true, height: 0.6, width: 2.2}
        # A rocky shore.
        - &rocks
          across: [-0.1, 0.5]
          shift: [-0.06, 0.06]
          depth: 1.1
          hill: [330, 270, 150, 125, 70, 0]
          bumpy: 0.3
          ground: 0.04
          scale: 44
          things:
            - {build: rocks, every: 16, up: [0.5, 0.95], size: 0.8}
            - {build: reeds, count: 70, up: [0.9, 1], clumps: 1, height: 0.8}
        - {<<: *rocks, across: [-0.1, 0.7], hill: [210, 150, 170, 70, 90, 0]}
        # Bushes.
        - {depth: 1.2, scale: 70, things: [{build: branches, count: 4, within: [0, 0.4], profile: [1, 0.7, 0.4], height: 3.6, leaves: 2}]}
        # Boats at anchor.
        - across: [0.08, 0.55]
          depth: 0.18
          deep: 0.2
          scale: [3, 5.5]
          things:
            - {build: props, count: 4, even: true, aside: [-7, 7], kinds: {sailboat: 2, trawler: 2, dinghy: 2}, turned: 0.55, power: 0.8, accent: warm}
    - across: [1.03, 0.7]
      depth: [0.8, 1, 1.1]
      deep: 0.2
      scale: [60, 95]
      things:
        - {build: rocks, every: 30, profile: [1, 1, 0.7, 0.4], size: 0.6}
        - {build: reeds, every: 2.6, within: [0, 0.7], clumps: 0.8, profile: [1, 1, 0.8, 0.5], height: 1.6}
    # A tree at our side.
    - across: [1.04, 0.97]
      depth: 1.5
      scale: 80
      things:
        - one_of:
            - {build: branches, count: 3, height: 6.9, leaves: 4, lean: 0.08, droop: 0.25}
            - {build: branches, count: 3, height: 6.9, leaves: 4, lean: 0.08, droop: 0.25}
            - {build: branches, count: 3, height: 7.1, lean: 0.12, droop: -0.2}
            - {build: conifers, count: 2, aside: [-0.5, 0.7], profile: [1, 0.7], height: 8.5, shade: 0.02}
            - {}

dry:
  far:
    # A meadow.
    - {depth: 0.006, deep: 1.1, ground: 0.12, scale: [0.7, 7], haze: [0.22, 0], things: [
        {build: conifers, every: 9, clumps: -1, height: 14, shade: 0.02},
        {build: broadleaves, every: 12, clumps: -1, height: 9, shade: 0.02}]}
