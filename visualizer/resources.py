"""Locates the bundled puzzles and assets."""

from pathlib import Path


def bundled(*parts: str) -> Path:
    """Return a bundled file or folder: beside the package in a clone, inside it in a wheel."""
    package = Path(__file__).parent
    inside = package / "bundled"
    return (inside if inside.is_dir() else package.parent).joinpath(*parts)
