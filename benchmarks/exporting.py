"""The time, size and memory of exports, from the textbook graph to the largest city."""

from collections.abc import Iterator
from pathlib import Path

from visualizer.formats.writing import write_judge
from visualizer.model.kind import kinds_with_exercises

from .inputs import largest_city
from .measure import BFSVIZ, Figure, run

_MOST_MEGABYTES = 300


def figures(folder: Path) -> Iterator[Figure]:
    city = folder / "city.txt"
    city.write_text(write_judge(largest_city()), "utf-8")
    for work, source, output, options, seconds in (
        ("GIF of the textbook graph", "textbook", "textbook.gif", (), 10),
        ("Slides of the textbook graph", "textbook", "textbook.pdf", (), 1.5),
        ("Slides of the textbook graph, in Chinese", "textbook", "chinese.pdf", ("--lang", "zh"), 10),
        ("Web page of the textbook graph", "textbook", "textbook.html", (), 1.5),
        ("Series of the textbook graph", "textbook", "series.pdf", ("--series", "--every", "dequeue"), 10),
        ("Worksheet of the textbook graph", "textbook", "sheet.pdf", ("--worksheet", "--force"), 10),
        ("GIF of the largest city, thinned", city, "city.gif", (), 60),
        ("Slides of the largest city, thinned, in Chinese", city, "city.pdf", ("--lang", "zh"), 60),
        ("Web page of the largest city, thinned", city, "city.html", (), 60),
        ("Table of the largest city, thinned", city, "city.csv", (), 60),
    ):
        cost = run(
            *BFSVIZ, "export", source, "-o", folder / output, *options, repeats=1 if source == city else 3
        )
        yield Figure(f"{work}: time", cost.seconds, "s", seconds)
        yield Figure(f"{work}: memory", cost.megabytes, "MB", _MOST_MEGABYTES)
    yield Figure("GIF of the textbook graph: size", (folder / "textbook.gif").stat().st_size / 1e6, "MB", 2)
    kilobytes = (folder / "textbook.html").stat().st_size / 1e3
    yield Figure("Web page of the textbook graph: size", kilobytes, "kB", 500)
    for kind in kinds_with_exercises():
        sheets = "--kind", kind, "--difficulty", "hard", "--count", 30, "--seed", 1
        cost = run(*BFSVIZ, "exercises", *sheets, "-o", folder / "class.pdf", "--key", folder / "keys.pdf")
        yield Figure(f"Thirty hard sheets with their keys, {kind}: time", cost.seconds, "s", 10)
