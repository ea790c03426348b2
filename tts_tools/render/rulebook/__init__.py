"""A game's rules: read once into a `RulesDocument`, which is then set in pages and written."""
