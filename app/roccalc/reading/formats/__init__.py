"""Each kind of file or pasted table, to a grid of cells."""
