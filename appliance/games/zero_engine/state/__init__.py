"""This package defines what a campaign stores. No rule is applied here."""
