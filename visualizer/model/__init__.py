"""What all kinds of puzzle share, and the contract that each fulfils."""
