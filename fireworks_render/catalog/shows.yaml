# rate: shells a second, on average. size: the scale of every shot. spread: the cluster's breadth.
# tiers: each one's shots for a shell of the rate, and how many make a phrase.
# shells: the large ones; list one twice to see more of it. small: the medium and small ones,
# which bring most of the colour.
# ground: a comet and a mine. closers: the crown of the last salvo. salvo: how many that crown has.
# schemes: a show moves through these. Two colours lead, and the third is a highlight.
calm:
  rate: 1.3
  size: 0.95
  spread: 1
  tiers:
    large: {share: 0.55, counts: [1]}
    medium: {share: 0.33, counts: [1, 2]}
    small: {share: 0.12, counts: [2, 3]}
    ground: {share: 1.1, counts: [5, 7]}
  shells: [peony, peony, chrysanthemum, chrysanthemum, pistil, pistil, dahlia, dahlia, willow,
           kamuro, palm]
  small: [peony, peony, pistil, dahlia, chrysanthemum, falling-leaves]
  ground: [comet]
  closers: [willow, kamuro]
  salvo: 1
  schemes: &schemes
    - ["#ff1424", "#ff1424", "#ffa030"]
    - ["#2858ff", "#a830ff", "#e4ecff"]
    - ["#ff1424", "#ff6a14", "#20ff50"]
    - ["#a830ff", "#ff1e64", "#ffa030"]
    - ["#20ff50", "#ffa030", "#ff1424"]
    - ["#ff1424", "#ff1e64", "#e4ecff"]
    - ["#2858ff", "#ffa030", "#2858ff"]
    - ["#ff1424", "#a830ff", "#ffa030"]
celebration:
  rate: 2.8
  size: 1.1
  spread: 1.1
  tiers:
    large: {share: 0.55, counts: [1, 1, 1, 1, 2]}
    medium: {share: 0.36, counts: [1, 1, 2]}
    small: {share: 0.09, counts: [1, 2]}
    ground: {share: 1.3, counts: [7, 9, 11]}
  shells: [peony, peony, chrysanthemum, chrysanthemum, chrysanthemum, chrysanthemum,
           peony, pistil, pistil, pistil, brocade, brocade, kamuro, willow]
  small: [peony, peony, peony, peony, pistil, pistil, dahlia, dahlia, chrysanthemum,
          chrysanthemum, crackle]
  ground: [comet, mine]
  closers: [kamuro, brocade, willow]
  salvo: 3
  schemes: *schemes
finale:
  rate: 4.6
  size: 1.04
  spread: 1.25
  tiers:
    large: {share: 0.46, counts: [1, 1, 2]}
    medium: {share: 0.38, counts: [1, 2, 3]}
    small: {share: 0.16, counts: [2, 3, 4]}
    ground: {share: 1.1, counts: [9, 11, 15]}
  shells: [peony, peony, chrysanthemum, chrysanthemum, chrysanthemum, pistil, pistil, dahlia,
           brocade, brocade, kamuro, willow]
  small: [peony, peony, peony, peony, pistil, pistil, dahlia, dahlia, dahlia,
          chrysanthemum, chrysanthemum, crackle, strobe]
  ground: [comet, mine]
  closers: [kamuro, brocade]
  salvo: 5
  schemes: *schemes
# Its rate is that of a middling bar. It has no shells that break twice, which would be off the beat.
music:
  rate: 3.2
  size: 1
  spread: 1.5  # So that each beat has its own part of the sky.
  tiers:
    large: {share: 0.42, counts: [1]}
    medium: {share: 0.35, counts: [1]}
    small: {share: 0.23, counts: [3]}
    ground: {share: 1.2, counts: [6]}
  shells: [peony, chrysanthemum, pistil, dahlia, peony, peony, chrysanthemum, chrysanthemum,
           pistil, dahlia]
  small: [peony, peony, peony, pistil, dahlia, dahlia, chrysanthemum]
  ground: [comet, mine]
  closers: [kamuro, brocade, willow]
  salvo: 5
  schemes: *schemes
