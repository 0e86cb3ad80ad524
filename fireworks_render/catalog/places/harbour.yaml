description: A skyline over water.
horizon: 0.74
water: 1
street: "#54361a"
hours: [afterglow, afterglow, blue, blue, violet, teal, slate, sodium, black, moonlit]
starlight: 0.15

far:
  # Suburbs on the hills behind.
  - depth: -0.012
    hill: [30, 44, 30, 16, 26, 48, 62, 44]
    ground: 0.03
    scale: 0.3
    haze: 0.6
    things:
      - {build: lamps, every: 4, up: [0, 0.92], clumps: 1, power: 0.6, spread: 1.3}
      - {build: lamps, every: 120, up: [0.1, 0.8], row: 10, gap: 22, slope: 0.12, power: 0.9, spread: 0.5, color: {sodium: 3, white: 1}}
  # The far shore.
  - depth: -0.008
    deep: 0.008
    hill: 2
    ground: 0.03
    scale: [0.42, 0.55]
    haze: [0.5, 0.2]
    things:
      - {build: buildings, every: 13, clumps: 0.9, height: 21, spread: 0.55, width: 32, lit: 0.24}
      - {build: buildings, every: 80, clumps: 1, height: 70, width: 28, offices: 0.3}
      - {build: lamps, every: 6, clumps: 0.8, height: 9, power: 3, spread: 1.6}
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
      - {build: lamps, every: 100, row: 7, gap: 32, height: 9, power: 16, spread: 1.2}
      - {build: lamps, count: 6, clumps: 1, height: 16, power: 330, spread: 0.6, color: {cool: 3, white: 2, sodium: 2, mercury: 1}}
  # Towers across the bay, on both sides.
  - &towers
    across: [0.02, 0.42]
    deep: 0.005
    scale: [0.45, 0.62]
    haze: [0.45, 0.2]
    things:
      - {build: buildings, every: 13, profile: [0.5, 0.8, 1, 0.6, 0.3], height: 160, spread: 0.4, width: 36, offices: 0.6, lit: 0.26, window: 1.4}
      - {build: lamps, every: 14, height: 9, power: 10, spread: 1.5}
  - {<<: *towers, across: [0.72, 0.92], shift: [-0.04, 0.1], scale: [0.36, 0.55]}
  - one_of:
      # Downtown, on a point that comes toward us.
      - &downtown
        - across: [-0.03, 0.34]
          depth: [0.06, 0.05, 0.03, 0.012]
          deep: 0.012
          hill: 2
          ground: 0.03
          scale: [0.62, 0.95]
          haze: [0.2, 0.03]
          things:
            - {build: buildings, every: 19, profile: [0.8, 1, 0.95, 0.7, 0.45, 0.3], height: 150, spread: 0.36, width: 38, offices: 0.6, lit: 0.27, window: 1.4}
            - {build: buildings, every: 15, profile: [1, 1, 0.9, 0.5], height: 40, spread: 0.5, width: 32, offices: 0.35, lit: 0.28, glow: 1.3}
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
            - {build: lamps, every: 14, clumps: 0.8, height: 6, power: 6, spread: 1.7}
            - {one_of: [{build: props, count: 1, within: [0.7, 0.92], kinds: {wheel: 1}, turned: 0.4}, {}]}
      - *downtown
      - *downtown
      # A low town on a hill, under its cathedral.
      - across: [-0.03, 0.45]
        shift: [-0.1, 0]
        depth: [0.12, 0.08, 0.03]
        crooked: 3
        hill: [70, 88, 52, 22, 4]
        ground: 0.02
        scale: [0.9, 1.3]
        haze: 0.08
        things:
          - {build: broadleaves, every: 3, up: [0, 1], clumps: -0.8, height: 14, shade: 0.04}
          - {build: buildings, every: 8, up: [0, 0.8], clumps: 0.8, height: 15, spread: 0.6, width: 18, gabled: 0.5, lit: 0.22}
          - {build: props, count: 1, within: [0.3, 0.45], up: [1, 1], kinds: {dome: 2, church: 1}, power: 1.5}
          - {build: lamps, every: 7, up: [0, 0.7], clumps: 0.95, power: 9, spread: 1.7}
          - {build: lamps, every: 170, row: 7, gap: 18, power: 30, spread: 1, color: {sodium: 3, warm: 2, cool: 1}}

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
      deep: 0.13
      scale: [0.7, 1.6]
      haze: [0.12, 0]
      things:
        - {build: props, every: 110, clumps: 0.8, profile: [1, 1, 0.8, 1, 1], kinds: {sailboat: 4, cruiser: 5, trawler: 1, dinghy: 1, buoy: 0.7}, turned: 0.55, spread: 0.18, power: 3}
    - across: [0.12, 0.88]
      depth: 0.06
      deep: 0.08
      scale: [1, 1.6]
      things:
        - {build: props, count: 2, even: true, within: [0.25, 0.75], aside: [-90, 90], kinds: {ferry: 1}, turned: 0.35, power: 2.4}
  near:
    - one_of:
        # A quay that runs toward us, under trees and floodlights.
        - across: [1.2, 0.72]
          shift: [-0.06, 0.06]
          depth: [1.2, 0.62, 0.42, 0.3]
          crooked: 5
          hill: [330, 110, 40, 7]
          bumpy: 0.1
          ground: 0.03
          scale: [2.6, 7]
          things:
            - {build: broadleaves, every: 22, within: [0.1, 0.8], up: [0.3, 1], height: 12, shade: 0.1}
            - {build: buildings, count: 5, within: [0.3, 0.9], up: [0.2, 0.8], height: 6, width: 12, gabled: 0.6, lit: 0.15, glow: 0.5}
            - {build: props, count: 9, within: [0.3, 1], aside: [-6, 0], kinds: {sailboat: 2, cruiser: 2, trawler: 2}, turned: 0.6}
            - {build: lamps, count: 60, within: [0.2, 1], up: [0, 0.7], clumps: 0.6, height: 2.5, power: 3, spread: 1.5}
            - {build: lamps, count: 5, within: [0.4, 0.98], up: [0, 0.5], height: 7, power: 260, spread: 0.8, color: {cool: 2, sodium: 2, mercury: 1}}
        # A pier, behind bushes.
        - - across: [0.72, 1.14]
            depth: [0.55, 1.2]
            scale: [9, 24]
            things:
              - {build: pier, count: 17, even: true, height: 2, width: 4.5, railed: true}
              - {build: props, count: 3, aside: [1.8, 1.8], lift: 2, kinds: {street lamp: 1}, spread: 0, accent: warm, power: 3}
              - {build: props, count: 60, clumps: 1, aside: [-1.8, 1.8], lift: 2, kinds: {man: 4, woman: 4, couple: 2, photographer: 1}, turned: 0.2}
          - {depth: 1.2, scale: 30, things: [{build: broadleaves, count: 7, within: [0.6, 1], profile: [0.4, 1], height: 6, shade: 0.02}]}
        # A breakwater.
        - across: [1.1, 0.55]
          shift: [-0.06, 0.06]
          depth: 1.1
          hill: [290, 230, 150, 120, 60, 0]
          bumpy: 0.3
          ground: 0.04
          scale: 40
          things:
            - {build: rocks, every: 13, up: [0.5, 1], size: 0.7}
        # Open water.
        - {}
    # A tree at our side.
    - across: [1.04, 0.97]
      depth: 1.5
      scale: 80
      things:
        - one_of:
            - {build: branches, count: 3, height: 7.8, leaves: 4, lean: 0.08, droop: 0.25}
            - {build: branches, count: 3, height: 8.2, lean: 0.12, droop: -0.2}
            - {}
            - {}

dry:
  far:
    # A park.
    - {depth: 0.004, deep: 1.1, ground: 0.03, scale: [0.8, 6], haze: [0.15, 0], things: [
        {build: broadleaves, every: 2, clumps: -0.8, height: 11},
        {build: lamps, every: 40, row: 6, gap: 22, power: 9, spread: 0.7, color: {sodium: 2, warm: 2, cool: 1}}]}
