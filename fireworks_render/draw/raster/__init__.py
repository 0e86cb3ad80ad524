"""The rasteriser, which draws marks into buffers of light and paint, sixteen rows at a time."""
