"""From shapes and heights in units to pixels."""
