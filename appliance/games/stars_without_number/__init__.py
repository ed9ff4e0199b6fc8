"""Stars Without Number uses 2d6 for skill checks, and a d20 for attacks and saves."""
