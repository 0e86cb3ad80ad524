"""`python -m fireworks_render` is `fwrender`."""

from fireworks_render.cli import main

if __name__ == "__main__":
    main()
