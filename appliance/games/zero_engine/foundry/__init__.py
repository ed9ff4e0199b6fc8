"""This package reads an actor that was exported from Foundry VTT."""
