"""Cameras, lights, buttons, buzzer and watchdog."""
