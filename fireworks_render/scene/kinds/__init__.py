"""Kinds of value, such as numbers, times and colours. Each knows how to read itself from a node."""
