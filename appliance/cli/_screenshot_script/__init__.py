"""An evening's play through the real screens, for `zerotray screenshots`."""
