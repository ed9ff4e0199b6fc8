"""Defines the appliance's own pages and actions, as data that kiosk and board draw alike."""
