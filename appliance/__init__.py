"""The dice tray as an appliance: games, table, storage, devices, kiosk and board."""
