"""This package holds the book's figures as TOML, their schema, and the house rules reader."""
