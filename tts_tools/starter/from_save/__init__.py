"""Makes a game folder from a Tabletop Simulator save or saved object."""
