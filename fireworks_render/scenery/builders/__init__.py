"""What stands on a site. Each builder makes all of its kind at once, as arrays of shapes."""
