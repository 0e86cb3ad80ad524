"""The base of all compiled code: the decorators, their cache, vector lanes and arithmetic."""
