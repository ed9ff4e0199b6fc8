"""ZeroSpace, fourth edition, rolls 2d6 against a Difficulty Value."""
