"""What all games share: the open roll, doubts, batches, follow-ups, correction and undo."""
