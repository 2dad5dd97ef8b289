"""Checks a program beside a reference solution, on variations of a sample input."""
