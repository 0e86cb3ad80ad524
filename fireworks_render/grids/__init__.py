"""The pixels and coarse grids that both scenery and fireworks are drawn on."""
