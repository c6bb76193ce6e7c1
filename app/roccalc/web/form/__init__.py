"""A calculator's form from one request to the next. What it shows is what gets calculated."""
