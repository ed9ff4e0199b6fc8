"""Changes the table in answer to a sighting or a tap. `steps` calls each of these."""
