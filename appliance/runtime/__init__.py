"""The running tray: the threads, disk and devices around the pure table."""
