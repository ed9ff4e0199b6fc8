"""ZeroSpace, fourth edition: 2d6 against a Difficulty Value."""
