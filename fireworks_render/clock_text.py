"""Writing a time as a clock shows it."""


def clock_text(seconds: float, decimals: int = 2) -> str:
    """Minutes and seconds, such as `1:05.25`. A scene and `--at` can read this form."""
    minutes, rest = divmod(round(seconds, decimals), 60)
    padding = "0" if rest < 10 else ""
    return f"{minutes:.0f}:{padding}{rest:.{decimals}f}"
