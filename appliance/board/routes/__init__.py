"""The handlers of the routes under `/api/v1`, by subject."""
