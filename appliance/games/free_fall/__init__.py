"""FREE/FALL shares a pool of d20 among actions, and lets a player choose how to take harm."""
