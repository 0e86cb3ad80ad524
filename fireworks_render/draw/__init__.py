"""Particles to frames: marks, glow, the backdrop and tone mapping."""
