"""Supplies frames from the Pi camera, a webcam, a video file or the demo tray."""
