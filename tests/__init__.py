"""A real package, or the `tests` that emoji_data_python installs would be imported in its place."""
