"""The implementations of `Canvas`: one makes pixels, and one keeps a list of shapes."""
