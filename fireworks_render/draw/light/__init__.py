"""Light in the air, on coarse grids: glow, sky flash and smoke."""
