"""Makes, rotates and restores backups, on the card and on USB sticks."""
