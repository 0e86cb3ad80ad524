"""Parsing a file into nodes that remember where they were written."""
