"""The base classes of the puzzles, and the contract that each kind fulfils."""
