"""The web pages and API: the same views as the kiosk, and the same inputs."""
