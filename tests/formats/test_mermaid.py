"""Mermaid's flowcharts. `¶` is a line end, and the sketches are explained in `support.drawn`."""

import pytest

from tests.formats.support import drawn, notes, read, refusal, shape


def chart(statements):
    return read("flowchart LR\n" + statements.replace("¶", "\n")).puzzle()


@pytest.mark.parametrize(
    "link",
    [
        "-->",
        "--->",
        "-.->",
        "-..->",
        "==>",
        "--o",
        "--x",
        "-->|to do|",
        "-- to do -->",
        '-- "x --> y" -->',
        "-. to do .->",
        "== go ==>",
        "e1@-->",
    ],
)
def test_a_link_with_one_head_is_directed(link):
    assert shape(chart(f"a {link} b")) == drawn("a>b")


@pytest.mark.parametrize(
    "link", ["---", "-----", "-.-", "===", "<-->", "o--o", "x--x", "<==>", "---|x|", "-- x ---"]
)
def test_any_other_link_goes_both_ways(link):
    assert shape(chart(f"a {link} b")) == drawn("a~b")


@pytest.mark.parametrize(
    "node",
    [
        *(
            form.replace("_", "Old Oak")
            for form in ["[_]", "(_)", "([_])", "[[_]]", "[(_)]", "((_))", ">_]", "{_}", "{{_}}", "(((_)))"]
        ),
        "[/Old Oak/]",
        "[\\Old Oak/]",
        '["Old Oak"]:::tree',
        '["`**Old** _Oak_`"]',
        "[Old<br/>Oak]",
        "[fa:fa-tree Old #79;ak]",
        '@{ shape: rect, label: "Old Oak" }',
    ],
)
def test_a_label_names_its_vertex_in_any_shape(node):
    assert shape(chart(f"a{node} --> b")) == drawn("Old Oak>b")


@pytest.mark.parametrize(
    ("statements", "sketch"),
    [
        ("a-->b-->c;c-->a;", "a>b|b>c|c>a"),
        ("a & b --> c & d", "a>c|a>d|b>c|b>d"),
        ("a --> b¶b --- c", "a>b|b>c|c>b"),
        ("a ~~~ b¶c", "a|b|c"),
        ('a["f(x); [1]"] --> my-node', "f(x); [1]>my-node"),
        ("a[One]¶a[Two] --> b¶a --> c", "Two>b|Two>c"),
        ("a[Same] --> b[Same]", "a>b"),
        ("subgraph s [A title]¶direction TB¶a --> b¶end¶%% b --> c", "a>b"),
        ("a e1@--> b¶e1@{ animate: true }¶style a fill:#f9f¶classDef x color:red;¶class a x", "a>b"),
        ('a --> b¶click a "https://example.org/;" _blank¶linkStyle 0 stroke:red¶accTitle: Two', "a>b"),
    ],
)
def test_a_flowchart_is_read_as_it_was_meant(statements, sketch):
    assert shape(chart(statements)) == drawn(sketch)


def test_each_block_of_markdown_is_a_case():
    blocks = ["---\ntitle: First\n---\ngraph TD\na --> b", 'pie\n"a": 1', "%%{init: {}}%%\ngraph LR;c --- d"]
    document = read("".join(f"Some prose, in a sentence.\n\n```mermaid\n{block}\n```\n" for block in blocks))
    assert [shape(puzzle) for puzzle in document.as_written] == [drawn("a>b"), drawn("c~d")]
    assert document.puzzle().title == "First"
    assert "no flowcharts were skipped" in notes(document)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("graph TD¶a --> b¶b -> c", 3, "Mermaid does not allow"),
        ("graph TD¶a[f(x)] --> b", 2, "Mermaid does not allow"),
        ("graph TD¶a -->", 2, "lacks a vertex"),
        ("```mermaid¶sequenceDiagram¶a->>b: hi¶```", 2, "no flowchart"),
        ("stateDiagram-v2¶[*] --> a¶a --> b", 1, "no flowchart"),
    ],
)
def test_an_error_gives_its_line(text, line, words):
    error = refusal(text.replace("¶", "\n"))
    assert (error.line, words in str(error)) == (line, True)
