"""Results, to words, formatted numbers, charts and files."""
