"""Typed lists and what programs print, to columns."""
