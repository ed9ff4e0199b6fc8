"""The web pages and API: the same views and inputs as the kiosk."""
