"""Planning: turning cues into shots and captions. Nothing in this package imports Numba."""
