"""TOML beyond what tomllib does: the places of values, writing, and editing with the comments kept."""
