"""Start or update a language: `python scripts/translations.py CODE`.

It puts assets/translations/CODE.json in the order of the source, drops what is no longer used, and prints
the missing entries. Fill those in and paste them into the file. "English" stands for the language's own name.
"""

import argparse
import ast
import io
import json
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

from visualizer.teaching.listing import COMMENT, FILE_NAMES, VARIANTS

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "visualizer"
TRANSLATIONS = ROOT / "assets" / "translations"

TEMPLATE_ARGUMENTS = {"tr": slice(0, 1), "Message": slice(0, 1), "plural": slice(1, 3)}


def callee(call: ast.Call) -> str:
    return str(getattr(call.func, "id", None) or getattr(call.func, "attr", ""))


def uses() -> Iterator[tuple[Path, ast.Call, ast.expr]]:
    """Each template argument in the source, with its file and its call."""
    for path in sorted(SOURCE.rglob("*.py"), key=lambda path: path.parts):
        calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            for argument in call.args[TEMPLATE_ARGUMENTS.get(callee(call), slice(0))]:
                yield path, call, argument


def templates() -> list[str]:
    return [str(argument.value) for _, _, argument in uses() if isinstance(argument, ast.Constant)]


def puzzle_texts(code: str) -> list[str]:
    """The bundled titles and notes that their own files do not give in this language."""
    texts = []
    for path in sorted((ROOT / "puzzles").glob("*.toml")):
        puzzle = tomllib.loads(path.read_text("utf-8"))
        texts += [puzzle["title"], puzzle["note"], *(pin["note"] for pin in puzzle.get("pause", []))]
    return [text["en"] for text in texts if code not in text]


def listing_comments() -> list[str]:
    paths = sorted(
        path for name in (*FILE_NAMES.values(), VARIANTS) for path in SOURCE.glob(f"kinds/*/{name}")
    )
    lines = [line.removeprefix("+") for path in paths for line in path.read_text("utf-8").splitlines()]
    return [comment[2] for comment in map(COMMENT.fullmatch, lines) if comment]


def keys(code: str) -> list[str]:
    return list(dict.fromkeys(["English", *templates(), *listing_comments(), *puzzle_texts(code)]))


def update(path: Path) -> list[str]:
    """Rewrite a language's file, and return the keys that it lacks."""
    known = json.loads(path.read_text("utf-8")) if path.exists() else {}
    wanted = keys(path.stem)
    # An empty translation would show as a blank, where a missing one shows in English.
    kept = {key: known[key] for key in wanted if known.get(key)}
    path.write_text(json.dumps(kept, ensure_ascii=False, indent=2) + "\n", "utf-8", newline="\n")
    return [key for key in wanted if key not in kept]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("code", help="the language's two-letter code, such as zh")
    missing = update(TRANSLATIONS / f"{parser.parse_args().code}.json")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    for key in missing:
        print(f'  {json.dumps(key, ensure_ascii=False)}: "",')
    print(f"{len(missing)} missing", file=sys.stderr)


if __name__ == "__main__":
    main()
