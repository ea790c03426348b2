"""The loop from a saved file to a changed card: in the browser, and in the running game."""
