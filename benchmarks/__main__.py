"""`python -m benchmarks [module ...]`: print each figure beside its target, and exit with 1 on a miss."""

import compileall
import sys
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import visualizer

from .measure import Figure

MODULES = (
    "recording",
    "window",
    "solving",
    "components",
    "states",
    "reading",
    "saving",
    "exporting",
    "checking",
    "reference",
    "watching",
)


def main() -> int:
    parser = ArgumentParser(prog="python -m benchmarks", description="Measure bfsviz beside its baselines.")
    parser.add_argument("modules", nargs="*", metavar="MODULE", help=f"any of {', '.join(MODULES)}")
    chosen = parser.parse_args().modules or MODULES
    if unknown := [name for name in chosen if name not in MODULES]:
        parser.error(f"there is no benchmark {unknown[0]!r}. Choose from {', '.join(MODULES)}.")

    # An installed package has its bytecode, so compiling must not count towards a start-up time.
    compileall.compile_dir(Path(visualizer.__file__).parent, quiet=1)
    missed = 0
    for name in chosen:
        print(f"\n{name}\n{_row('holds', 'value', 'target', 'work', 'beside')}", flush=True)
        with TemporaryDirectory() as folder:
            for figure in import_module(f"benchmarks.{name}").figures(Path(folder)):
                print(_described(figure), flush=True)
                missed += not figure.holds
    print(f"\nTargets missed: {missed}")
    return 1 if missed else 0


def _described(figure: Figure) -> str:
    value, target = (f"{_rounded(number)} {figure.unit}" for number in (figure.value, figure.limit))
    return _row("yes" if figure.holds else "NO", value, f"<= {target}", figure.work, figure.beside)


def _rounded(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def _row(holds: str, value: str, target: str, work: str, beside: str) -> str:
    return f"  {holds:5} {value:>10}  {target:11} {work}" + (f" ({beside})" if beside else "")


if __name__ == "__main__":
    sys.exit(main())
