"""The touchscreen: draws views and sends inputs."""
