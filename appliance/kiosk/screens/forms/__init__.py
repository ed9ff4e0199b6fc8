"""Shows an action's form, and the keyboard, number pad and list that fill it in."""
