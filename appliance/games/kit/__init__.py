"""What every game is built from: actions, pages, digital dice and data files."""
