"""Checks a Python function that searches a graph."""

from .check import FunctionCheck

__all__ = ["FunctionCheck"]
