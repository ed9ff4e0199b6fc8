"""This package holds the forms and pages of the GM's tools (§28 to §30)."""
