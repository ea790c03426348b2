"""All that is guessed of a spreadsheet: its delimiter, tabs, headers, rows and columns."""
