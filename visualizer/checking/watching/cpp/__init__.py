"""Watching C++: a stand-in for std::queue reports each put and take."""
