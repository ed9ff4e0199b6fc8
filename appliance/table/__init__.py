"""The logic that all games share, as pure functions. Start with `steps`.

`client`, `inputs` and `view` are all that the kiosk and the board need.
"""
