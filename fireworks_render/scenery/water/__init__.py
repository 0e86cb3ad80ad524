"""Water: its `ripples`, the `smear` and `reflection` of light in it, and its drawn `surface`."""
