"""A city: where a child can be after a list of compass signals."""
