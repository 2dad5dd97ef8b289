"""Watches C and C++: a copy of the program is given probes, compiled and run, and its log becomes a Trace."""
