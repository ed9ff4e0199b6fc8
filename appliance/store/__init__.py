"""What is kept: the journal, settings, taught dice and pictures."""
