"""What a batch leaves in its folder, for the next run and for people."""
