"""Files for tables that run in a browser."""
