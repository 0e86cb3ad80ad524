"""Particles to frames, by stage: marks, then light and raster, over the scenery, to output."""
