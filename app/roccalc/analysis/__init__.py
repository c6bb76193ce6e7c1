"""A Dataset and options in, a complete result out. No text to parse, and no limit of the server."""
