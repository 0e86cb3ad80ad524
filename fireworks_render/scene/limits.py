"""The most that a scene may ask for. A larger one is refused before any memory is allocated."""

FILE_BYTES = 16_000_000
NODES = 2_000_000  # Aliases count in full, so that a few lines cannot stand for billions.
NESTING = 64
LIKE_DEPTH = 32
INCLUDE_DEPTH = 32
CHILD_DEPTH = 8
EFFECT_DEPTH = 16  # How deeply parts, children and rocket tails may be nested.
EMITTERS = 10_000  # The emitters in one effect, counting each use of a part or child.
SHOTS = 1_000_000
PARTICLES = 1_000_000  # The particles in one burst, or in one second of emission.
ALIVE = 20_000_000  # The particles alive at once. This is about 280 willows.
TRAIL_POINTS = 250_000_000  # The points in all history trails. Each takes 12 bytes.
# The steps of all particles before the first frame. This many take a few seconds.
STEPS_BEFORE_START = 5_000_000_000
SIDE_PIXELS = 16_384
FRAME_PIXELS = 70_000_000
FPS = 240
SECONDS = 24 * 60 * 60
TEXT_CHARACTERS = 10_000
PHOTOS = 10_000  # The photos in one slideshow.
NAMES = 10_000  # The names in one cue of credits.
NAME_CHARACTERS = 200
COLORS = 4096  # The colours in one choice, including those of its palettes.
GLYPH_DOTS = 64  # The dots across or down one character.

# Glow and smoke use grids fixed in units, which grow with the frame's longer side.
ASPECT_RATIO = 64

# The greatest acceleration at the greatest scale, kept up for the longest life, covers 1e14 units,
# whose square still fits in a float32.
UNITS = 100_000
SCALE = 100
LIFE_SECONDS = 3600

# Anything that repeats, such as a burst, must wait this long, or time would never advance.
SHORTEST_SECONDS = 0.001
