"""What all kinds of puzzle share, and the registry through which they are reached."""
