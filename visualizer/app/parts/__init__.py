"""The panels and bars that the screens are made of."""
