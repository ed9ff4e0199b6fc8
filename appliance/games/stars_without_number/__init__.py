"""Stars Without Number: 2d6 skill checks, d20 attacks and saves."""
