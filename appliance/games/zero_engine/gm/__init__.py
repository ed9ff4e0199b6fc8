"""The GM's tools (§28 to §30)."""
