"""Lets `python -m fireworks_render` run the `fwrender` command."""

from fireworks_render.cli import main

if __name__ == "__main__":
    main()
