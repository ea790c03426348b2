"""One module for each kind of file. Spreadsheets become grids of text, with no meaning yet."""
