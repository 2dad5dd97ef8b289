"""Readers of the formats that have a syntax of their own, such as DOT and GraphML."""
