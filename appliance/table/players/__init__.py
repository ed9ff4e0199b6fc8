"""What a player's own phone may see and do at the table, in any game."""
