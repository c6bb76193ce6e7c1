"""Clean data: columns by role, and the canonical form in which links carry them."""
