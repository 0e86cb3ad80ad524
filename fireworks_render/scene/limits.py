"""The most that a scene may ask for. Past these it is refused before anything is allocated."""

FILE_BYTES = 16_000_000
NODES = 2_000_000  # Counted after aliases, so that a few lines cannot stand for billions.
NESTING = 64
LIKE_DEPTH = 32
INCLUDE_DEPTH = 32
CHILD_DEPTH = 8
EFFECT_DEPTH = 16  # Parts, children and rocket tails inside one another.
EMITTERS = 10_000  # In one effect, counting each use of a part or child.
SHOTS = 1_000_000
PARTICLES = 1_000_000  # In a burst, or in a second of emission.
ALIVE = 20_000_000  # About 280 willows at once.
TRAIL_POINTS = 250_000_000  # Room in all live particles' history trails, at 12 bytes each.
STEPS_BEFORE_START = 5_000_000_000  # Of one particle each: a few seconds' wait for the first frame.
SIDE_PIXELS = 16_384
FRAME_PIXELS = 70_000_000
FPS = 240
SECONDS = 24 * 60 * 60
TEXT_CHARACTERS = 10_000
COLORS = 4096  # In one choice, with its palettes spelled out.
GLYPH_DOTS = 64  # Across or down.

# Glow and smoke use grids fixed in units, which grow with the frame's longer side.
ASPECT_RATIO = 64

# The greatest acceleration at the greatest scale, kept up for the longest life, covers 1e14 units,
# whose square still fits in a float32.
UNITS = 100_000
SCALE = 100
LIFE_SECONDS = 3600

# Whatever recurs (a rebirth, a repeated burst) must let the clock advance.
SHORTEST_SECONDS = 0.001

# Nobody reads more than this, and finding a near match for each problem is slow.
PROBLEMS = 200
