def pools(tray):
    """The log, each line as (pushed, base, stress)."""
    return [(line["pushed"], line["base"], line["stress"]) for line in tray.log()]
