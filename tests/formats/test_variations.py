"""Each file, saved again in each ordinary way, gives the same result as the clean one."""

import re
import unicodedata

import pytest

from tests.formats.examples import CLEAN
from tests.formats.support import meaning, notes, read

STRUCTURED = ("toml", "literal", "json", "dot", "graphml", "gml")
WIDE_DIGITS = {ord("0") + digit: 0xFF10 + digit for digit in range(10)}
WIDE_SIGNS = {ord(sign): ord(sign) + 0xFEE0 for sign in ",;:=[]{}()>*#"}
KEYWORDS = (
    r"\b(format|kind|directed|edges?|vertices|arcs|source|target|type|from|to|digraph|graph|node|id|label"
    r"|undirected|north|west|south|height|width|map|octile|nodes|links|grid|board|shot|signals|event)\b"
)


def each_line(change):
    return lambda text: "".join(change(line) + "\n" for line in text.splitlines())


def outside_quotes(change):
    def changed(text):
        parts = re.split(r"""("(?:[^"]|"")*"|'[^']*')""", text)
        return "".join(part if index % 2 else change(part) for index, part in enumerate(parts))

    return changed


def spaced_cells(text):
    return re.sub(r"(?m)^[a-z.X*#SGET@]{1,5}$(?<!^map)(?<!WEST)", lambda row: " ".join(row[0]), text)


# Each way, and the files for which nobody would write it.
WAYS = {
    "CRLF": (lambda text: text.replace("\n", "\r\n"), ()),
    "CR": (lambda text: text.replace("\n", "\r"), ()),
    "no final line end": (str.rstrip, ()),
    "blank lines": (lambda text: "\n\n" + text.replace("\n", "\n\n"), ()),
    "lines of spaces": (lambda text: text.replace("\n", "\n \t\n"), ()),
    "empty rows": (lambda text: ",,\n" + text.replace("\n", "\n,,\n"), STRUCTURED),
    "indented": (each_line("    {}".format), ()),
    "indented by a tab": (each_line("\t{}".format), ()),
    "trailing tabs": (each_line("{}\t\t".format), ()),
    "trailing spaces": (each_line("{}  ".format), ()),
    "spaces round separators": (outside_quotes(lambda text: re.sub(r"[,;:\t]", r" \g<0> ", text)), ()),
    "spaces after separators": (outside_quotes(lambda text: re.sub(r"[,;:\t]", r"\g<0> ", text)), ()),
    "spaces between cells": (spaced_cells, ("edges", "maze-spaces")),
    "no-break spaces": (outside_quotes(lambda text: text.replace(" ", "\xa0")), ()),
    "wide spaces": (outside_quotes(lambda text: text.replace(" ", "\u3000")), ()),
    "wide digits": (outside_quotes(lambda text: text.translate(WIDE_DIGITS)), ()),
    "wide punctuation": (outside_quotes(lambda text: text.translate(WIDE_SIGNS)), ("graphml",)),
    "upper keywords": (lambda text: re.sub(KEYWORDS, lambda m: m[0].upper(), text, flags=re.I), ()),
    "lower keywords": (lambda text: re.sub(KEYWORDS + "|X", lambda m: m[0].lower(), text, flags=re.I), ()),
    "loose accents": (lambda text: unicodedata.normalize("NFD", text), ()),
    "fenced": ("```text\n{}```\n".format, ()),
    "title": (lambda text: "Graph for the class of week 3\n" + text, STRUCTURED),
    "comment": (lambda text: "# for the class, week 3\n" + text, ("graphml",)),
}
ENCODINGS = ("utf-8-sig", "utf-16", "utf-32", "gbk", "windows-1252")


def result(document):
    return [meaning(document.puzzle(case + 1)) for case in range(document.cases)]


@pytest.mark.parametrize("name", CLEAN)
def test_the_content_tells_the_format(name):
    known = name.partition("-")[0]
    for file in ("file", "file.txt", "file.dot", "file.json"):
        assert read(CLEAN[name], file).format == known
    assert result(read(CLEAN[name], format=known)) == result(read(CLEAN[name]))


@pytest.mark.parametrize(
    ("name", "way"), [(name, way) for name in CLEAN for way in WAYS if not name.startswith(WAYS[way][1])]
)
def test_an_ordinary_change_makes_no_difference(name, way):
    document = read(WAYS[way][0](CLEAN[name]))
    assert result(document) == result(read(CLEAN[name]))
    if way == "title":
        assert "line 1" in notes(document)


@pytest.mark.parametrize("name", CLEAN)
def test_the_encoding_makes_no_difference(name):
    text = CLEAN[name]
    for encoding in ENCODINGS:
        # Nobody saves Western names as GBK.
        is_foreign = encoding == "gbk" and re.search("[À-ÿ]", text)
        if not is_foreign and text.encode(encoding, "replace").decode(encoding) == text:
            assert result(read(text.encode(encoding))) == result(read(text)), encoding


@pytest.mark.parametrize(
    "text",
    [
        "Target,Weight,Source\nq,1,p\nr,2,q\n",
        "Id,SOURCE,Note,target\n1,p,,q\n2,q,late,r\n",
        "sep=;\nSource;Target\np;q\nq;r\n",
        "sep=;\np;q\nq;r\n",
        "Who knows whom,,\nMarch,,\n,,\nSource,Target,Weight\np,q,1\nq,r,1\n",
        "Source\tTarget\np\tq\nq\tr\n",
        "Source|Target\np|q\nq|r\n",
        "Source Target\np q\nq r\n",
        "起点，终点\np，q\nq，r\n",
        ",,\n,Source,Target\n,p,q\n,q,r\n",
        "'Source','Target'\n'p','q'\n'q','r'\n",
        'Source,Target,Note\np,q,"two\nlines"\nq,r,\n',
        "Source;Target;Weight\np;q;0,5\nq;r;1.234,5\n",
        "| From | To |\n| --- | --- |\n| p | q |\n| q | r |\n",
        ",u,v\n0,p,q\n1,q,r\n",
    ],
)
def test_a_spreadsheet_may_be_laid_out_in_many_ways(text):
    assert result(read(text)) == result(read("p q\nq r\n"))
