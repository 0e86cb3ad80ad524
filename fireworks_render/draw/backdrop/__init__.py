"""What lies behind the fireworks."""
