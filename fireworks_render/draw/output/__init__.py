"""The compositor, which combines all layers into finished bytes, and the threads that run it."""
