"""The simulation, which emits the particles of shots and moves them in fixed steps."""
