description: A skyline over water.
horizon: 0.74
water: 1
ambient: "#23212a"
street: "#7c5228"
haze: "#1e181c"

sky:
  glows:
    - {color: "#03050a", reach: 900}
    - {color: "#0c1428", reach: 260, above: 120}
    - {color: "#34261e", reach: 100, profile: [1, 1.35, 1, 0.55, 0.5, 0.7, 0.55]}
  clouds:
    - size: 380
      streaks: 5.5
      cover: 0.52
      soft: 0.9
      opacity: 0.8
      glows:
        - {color: "#0a0a0e", reach: 900}
        - {color: "#40322c", reach: 170, profile: [1, 1.3, 0.9, 0.5, 0.45, 0.6, 0.5]}

far:
  # Suburbs on the hills behind.
  - depth: -0.012
    hill: [30, 44, 30, 16, 26, 48, 62, 44]
    ground: 0.03
    scale: 0.3
    haze: 0.72
    things:
      - {build: lamps, every: 1.6, up: [0, 0.92], clumps: 0.92, power: 0.6}
      - {build: lamps, every: 45, up: [0.1, 0.8], row: 10, gap: 22, slope: 0.12, power: 0.9, spread: 0.5, color: {sodium: 3, white: 1}}
  # The far shore.
  - depth: -0.008
    deep: 0.008
    hill: 2
    ground: 0.03
    scale: [0.42, 0.55]
    haze: [0.5, 0.2]
    things:
      - {build: buildings, every: 11, clumps: 0.7, height: 24, spread: 0.55, width: 30}
      - {build: buildings, every: 12, within: [0, 0.5], profile: [0.6, 0.9, 1, 0.8, 0.45, 0.25], height: 165, width: 34, offices: 0.6}
      - {build: buildings, every: 26, within: [0.7, 1], profile: [0.4, 0.6, 1, 0.7], clumps: 0.7, height: 90, width: 28, offices: 0.3}
      - {build: lamps, every: 4, height: 9, power: 2.4, spread: 1.3}
      - {one_of: [{build: props, count: 4, within: [0.48, 0.6], kinds: {crane: 1}, turned: 0.4}, {}]}
      - {one_of: [{build: props, count: 1, within: [0.2, 0.34], kinds: {television tower: 1}, spread: 0.05}, {}]}
  - depth: 0.002
    crooked: 1
    hill: 2
    ground: 0.03
    scale: 0.55
    haze: 0.2
    things:
      - {build: broadleaves, every: 6, clumps: -1, height: 17}
      - {build: lamps, every: 75, row: 8, gap: 32, height: 9, power: 12, spread: 0.9}
  # Downtown, on a point that comes toward us.
  - across: [-0.03, 0.36]
    depth: [0.06, 0.05, 0.03, 0.012]
    deep: 0.012
    hill: 2
    ground: 0.03
    scale: [0.62, 0.95]
    haze: [0.2, 0.03]
    things:
      - {build: buildings, every: 24, profile: [0.75, 1, 0.95, 0.6, 0.4, 0.2], height: 150, width: 33, offices: 0.65}
      - {build: buildings, every: 12, profile: [1, 1, 0.9, 0.5], height: 36, spread: 0.5, width: 30, offices: 0.35, glow: 1.4}
  - across: [-0.03, 0.38]
    depth: [0.085, 0.07, 0.048, 0.026]
    crooked: 2
    hill: [3, 3, 3, 2]
    ground: 0.04
    scale: [0.7, 1]
    haze: 0.04
    things:
      - {build: buildings, every: 45, height: 10, width: 34, glow: 1.6, lit: 0.45, offices: 0.5, window: 1}
      - {build: broadleaves, every: 7, clumps: -1, height: 14, shade: 0.1}
      - {build: lamps, every: 60, row: 7, gap: 20, height: 7, power: 16, spread: 0.9, color: {sodium: 3, warm: 4, white: 2, cool: 1}}
      - {build: lamps, every: 7, height: 6, power: 4, spread: 1.4}
      - {one_of: [{build: props, count: 1, within: [0.7, 0.92], kinds: {wheel: 1}, turned: 0.4}, {}]}

wet:
  far:
    - one_of:
        - &bridge
          across: [0.8, 0.88]
          depth: 0.025
          scale: 0.72
          haze: 0.12
          things:
            - {build: props, count: 1, kinds: {suspension bridge: 3, stayed bridge: 2}, turned: 0.25, power: 1.8, accent: {white: 3, cool: 3, warm: 2, violet: 1}}
        - *bridge
        # Docks.
        - across: [1.03, 0.7]
          depth: [0.07, 0.035]
          hill: 3
          ground: 0.05
          scale: [0.85, 1.15]
          haze: 0.1
          things:
            - {build: buildings, every: 30, height: 11, width: 34, glow: 2.5, lit: 0.05}
            - {build: props, every: 95, even: true, within: [0.05, 0.75], aside: [-14, 14], kinds: {crane: 1}, turned: 0.3, power: 2}
            - {build: lamps, every: 26, height: 24, power: 22, spread: 0.8, color: {sodium: 3, cool: 1}}
            - {build: props, count: 1, within: [0.3, 0.6], kinds: {freighter: 1}, lift: -1, power: 1.5}
        # A headland with houses.
        - across: [1.03, 0.7]
          depth: [0.1, 0.08, 0.045]
          crooked: 2
          hill: [105, 92, 56, 24, 9, 4]
          ground: 0.04
          scale: [0.85, 1.1]
          haze: 0.14
          things:
            - {build: broadleaves, every: 2.2, within: [0, 0.85], up: [0, 1], clumps: -0.7, height: 13}
            - {build: buildings, every: 5, within: [0, 0.8], up: [0, 0.85], clumps: 0.7, height: 11, spread: 0.5, width: 14, gabled: 0.6, offices: 0, glow: 0.7}
            - {build: lamps, every: 6, within: [0, 0.85], up: [0, 0.85], clumps: 0.7, power: 5, spread: 1.2}
            - {build: props, count: 1, within: [0.96, 0.97], up: [1, 1], kinds: {lighthouse: 1}}
    # Boats that have come to watch.
    - depth: 0.035
      deep: 0.2
      scale: [0.9, 2.9]
      haze: [0.12, 0]
      things:
        - {build: props, every: 75, clumps: 0.8, profile: [1, 1, 0.8, 1, 1], kinds: {sailboat: 4, cruiser: 5, trawler: 1, dinghy: 1, buoy: 0.7}, turned: 0.55, spread: 0.18, power: 3}
    - across: [0.12, 0.88]
      depth: 0.09
      deep: 0.14
      scale: [1.5, 2.9]
      things:
        - {build: props, count: 3, kinds: {ferry: 1}, turned: 0.35, power: 1.6}
  near:
    - across: [0.04, 0.3]
      depth: 0.36
      deep: 0.25
      scale: [7, 11]
      things:
        - {build: props, count: 2, kinds: {sailboat: 2, cruiser: 2, trawler: 1}, turned: 0.4, power: 1.5}
    - one_of:
        - &pier
          across: [0.66, 1.1]
          depth: [0.55, 1.2]
          scale: [9, 24]
          things:
            - {build: pier, count: 17, even: true, height: 2, width: 4.5, railed: true, glow: 0.35}
            - {build: props, count: 5, even: true, aside: [1.8, 1.8], lift: 2, kinds: {street lamp: 1}, spread: 0, accent: warm}
            - {build: props, count: 120, clumps: 0.8, aside: [-1.8, 1.8], lift: 2, kinds: &crowd {man: 4, woman: 4, couple: 2, photographer: 1}, turned: 0.2}
        - *pier
        # The heads of the crowd in front of us.
        - depth: [1.13, 1.2, 1.26, 1.25, 1.17]
          deep: 0.2
          scale: [66, 92]
          things:
            - {build: props, every: 12, clumps: 0.5, kinds: *crowd, turned: 0.12, spread: 0.06}

dry:
  far:
    # A park.
    - {depth: 0.004, deep: 1.1, ground: 0.03, scale: [0.8, 6], haze: [0.15, 0], things: [
        {build: broadleaves, every: 2, clumps: -0.8, height: 11},
        {build: lamps, every: 40, row: 6, gap: 22, power: 9, spread: 0.7, color: {sodium: 2, warm: 2, cool: 1}}]}
