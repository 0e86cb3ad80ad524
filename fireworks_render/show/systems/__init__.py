"""Effects to particle systems: parts and children flattened, trails chosen, bounds found."""
