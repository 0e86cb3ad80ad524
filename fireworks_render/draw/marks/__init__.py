"""Particles and captions as marks: what to draw, in units and in order."""
