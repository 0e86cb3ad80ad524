"""Turning effects into particle systems, and finding bounds on their size and duration."""
