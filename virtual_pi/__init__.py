"""Tests the installed tray from outside, on an emulated arm64 machine."""
