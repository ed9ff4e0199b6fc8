"""Holds the kiosk's screens. Each lays itself out on a canvas, and says what its buttons do."""
