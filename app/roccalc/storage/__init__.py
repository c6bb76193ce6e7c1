"""The little that the site keeps, and only when a visitor asks for it."""
