"""Particles to frames, by stage: marks, then light and raster, over a backdrop, to output."""
