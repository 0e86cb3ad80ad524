"""Rendering one scene for each row of a table. Start reading at `run.py`."""
