"""Writing a time as a clock shows it."""


def clock_text(seconds: float, decimals: int = 2) -> str:
    """Return minutes and seconds, such as `1:05.25`. A scene and `--at` can read this form."""
    minutes, extra_seconds = divmod(round(seconds, decimals), 60)
    leading_zero = "0" if extra_seconds < 10 else ""
    return f"{minutes:.0f}:{leading_zero}{extra_seconds:.{decimals}f}"
