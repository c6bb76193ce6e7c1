"""A result, described once as tables, charts and sentences, and rendered in each form."""
