"""Drives the hardware: cameras, GPIO, backlight, power and systemd's watchdog."""
