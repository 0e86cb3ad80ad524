"""Shots to particles: emission, the fixed step and forces."""
