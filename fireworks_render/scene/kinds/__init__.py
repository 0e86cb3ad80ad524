"""Kinds of value: each reads its node, and describes itself to editors and the manual."""
