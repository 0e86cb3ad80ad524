"""What compiled code stands on: the decorators, their cache, vector lanes and arithmetic."""
