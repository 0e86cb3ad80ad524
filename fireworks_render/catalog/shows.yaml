# rate: shells a second, on average. size: the scale of every shot.
# tiers: each one's shots for a shell of the rate, and how many make a phrase.
# shells: the large ones; list one twice to see more of it. small: the medium and small ones,
# which bring most of the colour.
# ground: a comet and a mine. closers: the crown of the last salvo. salvo: how many that crown has.
# schemes: a show moves through these. Two colours lead, and the third is a highlight.
calm:
  rate: 1.3
  size: 0.95
  tiers:
    large: {share: 0.42, counts: [1]}
    medium: {share: 0.33, counts: [1, 2]}
    small: {share: 0.25, counts: [2, 3]}
    ground: {share: 1.1, counts: [5, 7]}
  shells: [peony, peony, chrysanthemum, chrysanthemum, pistil, pistil, dahlia, dahlia, willow,
           kamuro, palm]
  small: [peony, peony, pistil, dahlia, chrysanthemum, falling-leaves]
  ground: [comet]
  closers: [willow, kamuro]
  salvo: 1
  schemes: &schemes
    - ["#ff1424", "#ff1424", "#20ff50"]
    - ["#2858ff", "#ff1424", "#ffa030"]
    - ["#a830ff", "#ff1424", "#ffa030"]
    - ["#ff1424", "#20ff50", "#ffa030"]
    - ["#ff1424", "#2858ff", "#e4ecff"]
    - ["#a830ff", "#20ff50", "#ffa030"]
    - ["#ff1424", "#ff6a14", "#a830ff"]
    - ["#2858ff", "#20ff50", "#a830ff"]
celebration:
  rate: 3.6
  size: 1
  tiers:
    large: {share: 0.32, counts: [1, 1, 1, 2]}
    medium: {share: 0.34, counts: [1, 2, 2, 3]}
    small: {share: 0.34, counts: [2, 3, 4, 5]}
    ground: {share: 1.5, counts: [7, 9, 11]}
  shells: [peony, peony, chrysanthemum, chrysanthemum, chrysanthemum, chrysanthemum,
           pistil, pistil, pistil, dahlia, dahlia, palm, brocade, brocade]
  small: [peony, peony, peony, peony, pistil, pistil, dahlia, dahlia, dahlia, chrysanthemum,
          crackle, crossette]
  ground: [comet, mine]
  closers: [kamuro, brocade, willow]
  salvo: 3
  schemes: *schemes
finale:
  rate: 5.5
  size: 0.92
  tiers:
    large: {share: 0.24, counts: [1, 1, 2]}
    medium: {share: 0.33, counts: [2, 3, 4]}
    small: {share: 0.43, counts: [4, 5, 7]}
    ground: {share: 1.3, counts: [9, 11, 15]}
  shells: [peony, peony, chrysanthemum, chrysanthemum, chrysanthemum, pistil, pistil, dahlia,
           brocade, brocade, palm, spider]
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
  tiers:
    large: {share: 0.27, counts: [1]}
    medium: {share: 0.35, counts: [1]}
    small: {share: 0.38, counts: [3]}
    ground: {share: 1.2, counts: [6]}
  shells: [peony, chrysanthemum, pistil, dahlia, peony, peony, chrysanthemum, chrysanthemum,
           pistil, palm, brocade]
  small: [peony, peony, peony, pistil, dahlia, dahlia, chrysanthemum]
  ground: [comet, mine]
  closers: [kamuro, brocade, willow]
  salvo: 5
  schemes: *schemes
