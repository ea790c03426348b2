"""Reads, checks, joins and writes Lua as MoonSharp, the game's interpreter, takes it."""
