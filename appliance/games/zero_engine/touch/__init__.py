"""The game's actions and pages, a module to a topic. The rules they apply are one folder up."""
