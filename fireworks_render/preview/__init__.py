"""`fwrender preview`: a page on this machine that plays and scrubs a scene."""
