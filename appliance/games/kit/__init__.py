"""This package holds what games share: forms, pages, digital dice and table files."""
