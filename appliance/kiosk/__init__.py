"""The touchscreen: it draws the table's views and sends inputs. It holds no rule."""
