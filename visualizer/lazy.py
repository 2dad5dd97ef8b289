"""Modules that are imported on first use, so that `solve` starts without pygame or numpy."""

from importlib import import_module
from typing import Any


class LazyModule:
    """A stand-in that imports its module when one of the module's names is first read."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> Any:
        return getattr(import_module(self._name), attribute)


def lazy_modules(package: str, names: str) -> list[LazyModule]:
    """Return stand-ins for those modules of a package.

    Import the same modules under `if TYPE_CHECKING`, so that mypy and import-linter see each use.

    >>> (decoder,) = lazy_modules("json", "decoder")
    >>> decoder.JSONDecoder().decode("[1]")
    [1]
    """
    return [LazyModule(f"{package}.{name}") for name in names.split()]
