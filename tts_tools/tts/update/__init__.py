"""Brings a game's cards and pieces up to date in a save that somebody arranged by hand."""
