"""Runs the touchscreen, which draws the table's views and sends inputs. It holds no game rule."""
