"""Render fireworks from a short YAML scene."""
