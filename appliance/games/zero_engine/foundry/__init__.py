"""Reading an actor that was exported from Foundry VTT."""
