"""FREE/FALL: a pool of d20 shared among actions, and harm that the player chooses how to take."""
