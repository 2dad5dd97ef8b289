"""One folder for each kind of puzzle. Other code reaches them through `model.registry`."""
