"""Makes a program of a judge's `class Solution`: a `main` that calls its method, and the input for that."""

from typing import Any

from ..example import ExampleError, bind, read_example
from .syntax import STRUCTS, declared_by, descendants, function_name, parameters, parse, part, text, words

BAD_EXAMPLE = 97  # the exit status of `main` when a value does not fit its parameter


class SolutionClass:
    """A file's `class Solution`. `method` is empty if it has none, or has a `main` of its own."""

    def __init__(self, source: str) -> None:
        root = parse(source, is_c=False)
        classes = {
            text(part(node, "name")): body
            for node in descendants(root, *STRUCTS)
            if (body := node.child_by_field_name("body"))
        }
        used = {text(node) for node in descendants(root, "field_identifier")}
        aliases = descendants(root, "type_definition", "alias_declaration")
        types = {
            *classes,
            *(text(node.child_by_field_name("name") or part(node, "declarator")) for node in aliases),
        }
        self.options = [f"-DBV_HAS_{name}" for name in ("TreeNode", "Node") if name in types]
        self.options += [f"-DBV_LINKS={name}" for name in ("neighbors", "children") if name in used][:1]
        has_main = "main" in map(function_name, descendants(root, "function_definition"))
        members = classes["Solution"].named_children if "Solution" in classes and not has_main else []
        methods = [
            node
            for node in members
            if node.type == "function_definition" and parameters(node) and node.child_by_field_name("type")
        ]
        helpers = {word for each in methods for word in set(words(each)) - {function_name(each)}}
        chosen = sorted(methods, key=lambda method: function_name(method) in helpers)[:1]
        required = [node for each in chosen for node in parameters(each) if "optional" not in node.type]
        self.method = "".join(map(function_name, chosen))
        self._signature = ", ".join(map(text, required))
        self._names = [next((each.name for each in declared_by(node)), "_") for node in required]

    @property
    def wanted(self) -> str:
        """The form that an example should have, such as `grid = …, k = …`."""
        return ", ".join(f"{name} = …" for name in self._names)

    @property
    def main(self) -> str:
        call = f"[](auto&... values) {{ return (new Solution())->{self.method}(values...); }}"
        return f"int main() {{ judge::run((void (*)({self._signature}))0, {call}); }}\n"

    def input_for(self, example: str) -> bytes:
        """Turn an example from the problem's page into what `main` reads. Raises ExampleError."""
        return b"".join(map(_encoded, bind(read_example(example), self._names).values()))


def _encoded(value: Any) -> bytes:
    if isinstance(value, list | tuple):
        return b"L%d " % len(value) + b"".join(map(_encoded, value))
    if isinstance(value, str):
        letters = value.encode(errors="replace")
        return b"S%d %s" % (len(letters), letters)
    if isinstance(value, int | float):
        return b"N%a " % (value + 0)
    if value is None:
        return b"X0 "
    raise ExampleError("")
