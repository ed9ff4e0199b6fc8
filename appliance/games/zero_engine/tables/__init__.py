"""The book's figures as TOML, their schema, and the house rules that are laid over them."""
