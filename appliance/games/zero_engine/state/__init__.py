"""What a campaign stores: sheets, waiting rolls and events. No rule is applied here."""
