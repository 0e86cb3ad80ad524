"""From a table, or a list of seeds, to rows."""
