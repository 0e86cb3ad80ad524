"""Reading a table, or a list of seeds, into the rows of a batch."""
