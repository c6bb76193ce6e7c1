"""Statistics: arrays and counts in, frozen dataclasses out."""
