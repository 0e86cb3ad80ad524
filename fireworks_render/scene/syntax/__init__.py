"""From a file's bytes to nodes that remember their places."""
