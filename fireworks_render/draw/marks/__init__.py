"""Particles, captions and the foreground as marks: what to draw, in units and in order."""
