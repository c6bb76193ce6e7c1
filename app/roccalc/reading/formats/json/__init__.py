"""JSON Lines, an array of records, and the other shapes in which pandas and R write a table."""
