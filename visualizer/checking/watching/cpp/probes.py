"""Rewrites a C or C++ program so that it logs its steps, its variables, its cells and its containers.

The probes themselves are in `include/`. Each line keeps its number, for the compiler's errors.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from tree_sitter import Node

from visualizer.search.events import NOBODY

from ..trace import ProgramFunction, Site, Statement
from . import syntax
from .syntax import (
    LOOPS,
    STRUCTS,
    Cell,
    ExpandedSource,
    declared_by,
    descendants,
    is_pure,
    operator,
    part,
    text,
    words,
)

_EXITS = ("break_statement", "return_statement")
_SIMPLE = ("expression_statement", "declaration", "continue_statement", "goto_statement", "throw_statement")
_BRANCHES = ("if_statement", "switch_statement")
_BLOCKS = ("compound_statement", "case_statement", "labeled_statement")
# What is in these is never evaluated, or must be a constant.
_LEFT_ALONE = (
    *("sizeof_expression", "alignof_expression", "offsetof_expression", "decltype", "template_argument_list"),
    *("static_assert_declaration", "parameter_list", "array_declarator", "enum_specifier", "ERROR"),
    *("attributed_statement", "gnu_asm_expression", "lambda_capture_specifier", "generic_expression"),
)
_PUT_METHODS = ("push", "push_back", "push_front", "emplace", "emplace_back", "emplace_front")
_TAKE_METHODS = ("pop", "pop_front", "pop_back")
_PEEK_METHODS = ("front", "back", "top")
_TEST_METHODS = ("count", "find", "contains")
_CHANGING_METHODS = (*_PUT_METHODS, *_TAKE_METHODS, "insert", "erase", "clear", "resize", "assign", "swap")
_READERS = ("scanf", "fscanf", "sscanf", "scanf_s", "gets", "fgets", "getline", "strcpy")
_PRINTS = re.compile(r"\b(?:f?printf|f?puts|f?putc|putchar|fwrite)\s*\(|((?:std::)?\bcout)\s*<<")
_NEEDS_INPUT = re.compile(
    r"\bcin\s*>>|\b(scanf|scanf_s|gets)\s*\(|=\s*getchar\b|\b(getline|fgets)\b.*\b(cin|stdin)\b"
)
_HAS_OWN_INPUT = re.compile(r"\bfreopen\b|stream\s+cin\b|\bcin\.rdbuf\b")
_RENAMING = re.compile(r"#\s*define\s+(\w+)\s+(first|second)\b")
_LITERALS = ("number_literal", "char_literal", "true", "false", "null")


@dataclass(eq=False, slots=True)
class Probe:
    """One place at which the rewritten program logs something."""

    statement: int
    name: str = ""  # of its variable, table or container, as the program writes it
    site: Site | None = None
    is_global: bool = False
    is_assignment: bool = False  # otherwise its variable may have kept its value
    is_put: bool = False
    increment: int = 0  # what the value lacks, since `x++` has the old one
    member: tuple[int, ...] = ()  # `.first` and `.second` count as one more index
    block: int = 0  # tells the statements that stand together


@dataclass
class Probes:
    """The probes of a rewritten program, and all else that is known before it runs."""

    counters: syntax.Counters
    probes: list[Probe] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)
    levels: set[str] = field(default_factory=set)  # the variables that are swapped or assigned whole


class Rewriter:
    def __init__(self, source: ExpandedSource, is_c: bool, has_input: bool) -> None:
        self._source = source
        self._is_c = is_c
        self._lacks_input = not has_input and not _HAS_OWN_INPUT.search(source.text)
        self._bytes = source.text.encode()
        self._root = root = syntax.parse(source.text, is_c)
        self.found = Probes(syntax.counters(root))
        for swap in re.finditer(
            r"(\w*)\.?swap\s*\((\w+)\W*(\w*)|(\w+)\s*=\s*(?:\w*:*move\()?\w+\)?;", source.text
        ):
            self.found.levels.update(filter(None, swap.groups()))
        self._fields = {each.name for node in descendants(root, *STRUCTS) for each in _fields_of(node)}
        # Neither a bit field nor an array of unknown length can be passed to a probe.
        self._unusual_fields = {
            each.name
            for node in descendants(root, "field_declaration")
            if re.search(r"\w\s*:\s*\d|\[\s*\]\s*;", text(node))
            for each in declared_by(node)
        }
        self._globals: set[str] = set()
        self._ranks: dict[str, int] = {}  # of the local arrays
        self._structs: dict[str, str] = {}  # in C: by tag, the code that writes one
        self._function: ProgramFunction | None = None
        self._locals: set[str] = set()
        self._statement = NOBODY
        self._loops: tuple[int, ...] = ()  # around the statement in hand
        self._block = 0
        # The probes that follow the expression in hand, by what they log.
        self._afterwards: dict[str, str] = {}
        # After `#define x first`, the student's `x` has become `first`.
        self._own_names = {new: old for old, new in _RENAMING.findall(source.files[0].text)}

    def rewrite(self) -> bytes:
        body = "\n" * self._root.start_point[0] + self._visit(self._root)
        if not self._is_c:
            return self._source.with_headers("#include <bfsviz_probes.hpp>", body)
        before = ["#include <bfsviz_probes.h>"]
        before += [f"struct {tag}; bv_writer bv_write_{tag};" for tag in self._structs]
        before += [
            "#define BV_STRUCTS " + " ".join(f"BV_TYPE(struct {t}, bv_write_{t})" for t in self._structs)
        ]
        for tag, code in self._structs.items():
            body += f"\nvoid bv_write_{tag}(const void *at, bv_size size)"
            body += f" {{ const struct {tag} *this = at; {code} }}"
        return self._source.with_headers("\n".join(before), body + "\n")

    def _visit(self, node: Node) -> str:
        kind = node.type
        if kind == "storage_class_specifier" and text(node) == "register":  # it has no address
            return ""
        if kind in _LEFT_ALONE or (not node.named_child_count and kind not in _SIMPLE + _EXITS):
            return self._as_written(node)
        if kind == "argument_list" and node.has_error:
            return self._as_written(node)
        if kind in STRUCTS:
            return self._struct(node)
        if kind in ("function_definition", "lambda_expression"):
            return self._function_definition(node)
        if self._function is None:
            return self._global_declaration(node) if kind == "declaration" else self._rebuilt(node)
        if kind in _SIMPLE + _EXITS + _BRANCHES + LOOPS:
            return self._with_step(node)
        return self._expression(node)

    def _as_written(self, node: Node) -> str:
        return self._bytes[node.start_byte : node.end_byte].decode()

    def _rebuilt(self, node: Node, rewrite: Callable[[Node], str | None] = lambda child: None) -> str:
        """Return a node with its children rewritten: by `rewrite`, or as usual where that gives None."""
        pieces, position = [], node.start_byte
        for child in node.named_children:
            new = rewrite(child)
            pieces += [
                self._bytes[position : child.start_byte].decode(),
                self._visit(child) if new is None else new,
            ]
            position = child.end_byte
        return "".join(pieces) + self._bytes[position : node.end_byte].decode()

    def _add(self, probe: Probe) -> int:
        self.found.probes.append(probe)
        return len(self.found.probes) - 1

    # Definitions

    def _struct(self, node: Node) -> str:
        """Give a struct the code that writes its fields."""
        is_local, self._function, outer = self._function is not None, None, self._function
        code = self._rebuilt(node)
        self._function = outer
        name, fields = text(node.child_by_field_name("name")), _fields_of(node)
        is_anonymous_member = not name and node.parent and not node.parent.child_by_field_name("declarator")
        if not node.child_by_field_name("body") or is_anonymous_member or (is_local and self._is_c):
            return code
        usual = [each.name for each in fields if each.name not in self._unusual_fields]
        bits = [each.name for each in fields if each.name in self._unusual_fields and not each.rank]
        writes = [f"BV_WRITE(this->{each});" for each in usual] + [
            f"bv_integer(this->{each});" for each in bits
        ]
        writer = f'bv_begin_struct("{" ".join(usual + bits)}"); {" ".join(writes)} bv_end_struct();'
        if not self._is_c:
            before, _, after = code.rpartition("}")
            return f"{before} public: void bv_write() const {{ {writer} }} }}{after}"
        tag = name or f"bv_struct_{len(self._structs)}"
        self._structs[tag] = writer
        return code if name else code.replace("{", f" {tag} {{", 1)

    def _global_declaration(self, node: Node) -> str:
        code, parent = self._rebuilt(node), node.parent.type if node.parent else ""
        if parent != "translation_unit" or node.has_error or syntax.has_specifier(node, "extern"):
            return code
        self._statement, self._afterwards = NOBODY, {}
        for each in declared_by(node, self._globals):
            if not each.is_function:
                self._globals.add(each.name)
                # `left` alone may also mean std::left.
                self._declare(each._replace(has_value=True), each.name if self._is_c else f"::{each.name}")
        probes = self._take_afterwards()
        return f"{code} BV_AT_START(bv_start_{node.start_byte}, ({', '.join(probes)}))" if probes else code

    def _function_definition(self, node: Node) -> str:
        body, name = (
            part(node, "body"),
            syntax.function_name(node) if node.type != "lambda_expression" else "",
        )
        # The library calls an operator many times for each thing that the program does.
        is_skipped = re.match(r"operator\b", name) or syntax.has_specifier(node, "constexpr", "consteval")
        if is_skipped or body.type != "compound_statement":
            return self._as_written(node)
        outer = self._function, self._locals, self._statement, self._loops, self._afterwards
        arguments = [each.name for parameter in syntax.parameters(node) for each in declared_by(parameter)]
        own = {*arguments, *(self._locals if self._function else ())}
        for declaration in descendants(body, "declaration", "for_range_loop"):
            own.update(each.name for each in declared_by(declaration))
        named = [word for word in dict.fromkeys(words(body)) if word in self._globals - own]
        calls = {text(part(call, "function")) for call in descendants(body, "call_expression")}
        name = name or (self._function.name if self._function else "")
        self._function = ProgramFunction(name, tuple(named), name in calls)
        self._locals, self._loops, self._afterwards = own, (), {}
        self._ranks = self._ranks if outer[0] else {}  # a lambda sees the arrays around it
        step = self._begin_statement(node)
        for argument in arguments:
            self._log_variable(argument, is_assignment=True)
        start = "".join(f"{probe}; " for probe in [step, *self._take_afterwards()])
        code = "{ BV_ENTER; " + start + self._rebuilt(body)[1:]
        self._function, self._locals, self._statement, self._loops, self._afterwards = outer
        return self._rebuilt(node, lambda child: code if child == body else self._as_written(child))

    # Statements

    def _begin_statement(self, node: Node) -> str:
        """Add a statement, and return the probe of its step."""
        assert self._function
        line = part(node, "condition") if node.type == "do_statement" else node
        place = self._source.places[line.start_point[0]]
        is_exit = node.type in _EXITS and not _leaves_a_switch(node)
        self._statement = len(self.found.statements)
        self.found.statements.append(
            Statement(
                self._statement,
                place,
                self._function,
                self._loops,
                _loop_kind(node),
                is_exit,
                _always_returns(node),
            )
        )
        step = f"bv_step({self._add(Probe(self._statement))}, bv_scope)"
        head = node if node.type in _SIMPLE else node.child_by_field_name("condition")
        waits = self._lacks_input and _NEEDS_INPUT.search(text(head))
        return f"{step}, bv_stop(BV_NO_INPUT)" if waits else step

    def _with_step(self, node: Node) -> str:
        parent = node.parent or node
        if text(node) == ";" or (syntax.is_misread(node) and node.type in _SIMPLE + _EXITS):
            return self._as_written(node)
        self._block = parent.id
        step = self._begin_statement(node)
        if node.type in LOOPS:
            return f"{{ bv_loop({len(self.found.probes) - 1}); {self._loop_statement(node, step)} }}"
        if node.type in _BRANCHES:
            is_plain = node.type == "if_statement" and not syntax.has_specifier(node, "constexpr")
            condition = part(node, "condition")
            code = self._rebuilt(
                node, lambda child: self._condition(child, []) if is_plain and child == condition else None
            )
            return f"{{ {step}; {code} }}"
        code = self._declaration(node) if node.type == "declaration" else self._rebuilt(node)
        probes = self._take_afterwards()
        if prints := _PRINTS.search(text(node)):
            probes += [f"{prints[1]}.flush()", "bv_printed()"] if prints[1] else ["bv_printed()"]
        code = f"{step}; {code}" + "".join(f" {probe};" for probe in probes)
        return code if node.type == "declaration" and parent.type in _BLOCKS else f"{{ {code} }}"

    def _declaration(self, node: Node) -> str:
        is_constant = syntax.has_specifier(node, "static", "constexpr", "extern")
        code = self._as_written(node) if is_constant else self._rebuilt(node)
        variables = self._globals | self._locals
        for each in declared_by(node, variables) if not syntax.has_specifier(node, "extern") else ():
            self._ranks[each.name] = each.rank
            if not each.is_function:
                self._declare(each, each.name)
        return code

    def _declare(self, variable: syntax.Declared, written: str) -> None:
        if 0 < variable.rank <= 4:  # so that its length is known where it has become a pointer
            rows = [written + "[0]" * depth for depth in range(variable.rank + 1)]
            sizes = ", ".join(f"sizeof {row}" for row in rows)
            self._afterwards[rows[-1]] = f"BV_DECLARE({written}, {rows[-1]}, {variable.rank}, {sizes})"
        if variable.has_value:
            self._log_variable(variable.name, is_assignment=True, written=written)

    def _condition(self, node: Node, before: list[str]) -> str:
        """Rewrite a condition so that those probes run before it, and its own after it."""
        if node.type == "condition_clause":  # in C++, which may also declare a variable there
            value = part(node, "value")
            if value.type == "declaration" or node.child_by_field_name("initializer"):
                return self._as_written(node)
            return self._rebuilt(node, lambda child: self._condition(child, before))
        code = self._visit(node)
        if after := self._take_afterwards():
            code = ", ".join([f"bv_truth = ({code}) ? 1 : 0", *after, "bv_truth"])
        return f"({', '.join([*before, code])})"

    def _loop_statement(self, node: Node, step: str) -> str:
        number, outer, body = self._statement, self._loops, part(node, "body")
        condition = node.child_by_field_name("condition")
        new: dict[int, str] = {}
        for child in node.named_children:
            if child == node.child_by_field_name("right"):
                new[child.id] = self._range(child)
            elif child.type == "declaration":
                new[child.id] = self._declaration(child)
            elif child not in (body, condition):
                new[child.id] = self._visit(child)
        each_round = [step, *self._take_afterwards()]
        if condition:
            new[condition.id] = self._condition(condition, each_round)
        elif node.type == "for_range_loop":
            each_round += self._range_variables(node)
        self._loops = (number, *outer)
        new[body.id] = (
            self._visit(body) if condition else f"{{ {', '.join(each_round)}; {self._visit(body)} }}"
        )
        self._loops = outer
        code = self._rebuilt(node, lambda child: new[child.id])
        if node.type != "for_range_loop":
            return code
        self._statement = number
        self._log_variable(syntax.root_name(part(node, "right")))  # it may have changed through a reference
        return f"{code} {', '.join([step, *self._take_afterwards()])};"

    def _range(self, node: Node) -> str:
        if cell := self._cell_of(node):
            return self._access(node, cell, is_iterated=True)
        if node.type != "identifier" or self._ranks.get(text(node)):
            return self._visit(node)
        site = Site(self._statement, "read", text(node), (), is_iterated=True)
        probe = self._add(Probe(self._statement, text(node), site))
        return f"(BV_READ({probe}, 0, BV_TABLE({probe}, {text(node)}), 0), {text(node)})"

    def _range_variables(self, loop: Node) -> list[str]:
        """Log the variables of a range `for`. Where it goes through a level, each round is a take."""
        names, level = [each.name for each in declared_by(loop)], text(part(loop, "right"))
        for name in names:
            self._log_variable(name, is_assignment=True)
        probes = self._take_afterwards()
        if level in self.found.levels and not self._ranks.get(level):
            probe = self._add(Probe(self._statement, level))
            probes.insert(0, f"bv::log_item(BV_TAKE, {probe}, bv_scope, {level}, {', '.join(names)})")
        return probes

    # Variables

    def _take_afterwards(self) -> list[str]:
        probes, self._afterwards = list(self._afterwards.values()), {}
        return probes

    def _variable_probe(self, name: str, is_assignment: bool, increment: int = 0) -> int | None:
        is_local = self._function is not None and name in self._locals
        is_global = not is_local and name in self._globals
        if not (is_local or is_global or (is_assignment and name in self._fields - self._unusual_fields)):
            return None
        name = name if is_global else self._own_names.get(name, name)
        return self._add(Probe(self._statement, name, None, is_global, is_assignment, increment=increment))

    def _log_variable(self, name: str, is_assignment: bool = False, written: str = "") -> None:
        if name not in self._afterwards and (probe := self._variable_probe(name, is_assignment)) is not None:
            self._afterwards[name] = (
                f"bv_begin(BV_CHANGE, {probe}, bv_scope), BV_WRITE({written or name}), bv_end()"
            )

    # Expressions

    def _expression(self, node: Node) -> str:
        kind = node.type
        if kind == "compound_statement" and node.parent and node.parent.type == "parenthesized_expression":
            return self._as_written(node)  # its last statement is its value, as in `assert`
        if kind in ("assignment_expression", "update_expression"):
            return self._assignment(node)
        if cell := self._cell_of(node):
            return self._access(node, cell)
        if kind == "call_expression":
            return self._call(node)
        if kind == "new_expression" and not node.child_by_field_name("declarator"):
            return f"bv::made({self._add(Probe(self._statement))}, bv_scope, {self._rebuilt(node)})"
        if kind == "pointer_expression" and operator(node) == "&":
            self._log_variable(syntax.root_name(part(node, "argument")))
            return self._rebuilt(node, self._only_indexes)
        if kind == "binary_expression" and operator(node) == ">>" and _is_extraction(node):
            self._log_input(part(node, "right"))
            return self._rebuilt(
                node, lambda child: self._unlogged(child) if child == part(node, "right") else None
            )
        return self._rebuilt(node)

    def _cell_of(self, node: Node) -> Cell | None:
        cell = syntax.cell_of(node)
        if cell is None or node.has_error or len(cell.indexes) > 8:
            return None
        return None if {cell.field, *words(cell.table)[-1:]} & self._unusual_fields else cell

    def _only_indexes(self, node: Node) -> str:
        """Rewrite a cell that is not read, and may even be past the end, as in `&a[n]`."""
        node_and_rows = node.type in ("subscript_expression", "field_expression", "parenthesized_expression")
        if not node_and_rows:
            return self._visit(node)
        holder = None if operator(node) == "->" else node.named_children[0]
        return self._rebuilt(node, lambda child: self._only_indexes(child) if child == holder else None)

    def _with_keys(self, node: Node, cell: Cell, probe: int) -> str:
        """Rewrite a cell so that each of its indexes is checked and logged."""
        if not cell.indexes:
            pointer = f"BV_KEY({probe}, 0, 0, ({self._visit(cell.table)}))"
            return self._rebuilt(node, lambda child: pointer if child == cell.table else None)

        def rewrite(child: Node) -> str:
            if child not in cell.indexes:
                return self._visit(child) if child == cell.table else self._rebuilt(child, rewrite)
            position = cell.indexes.index(child)
            row = text(cell.rows[position]) if all(map(is_pure, cell.indexes[:position])) else "0"
            if child.type == "initializer_list":
                return f"bv::braced_key({probe}, {position}, {row}, {self._visit(child)})"
            return f"BV_KEY({probe}, {position}, ({row}), ({self._visit(child)}))"

        return self._rebuilt(node, rewrite)

    def _cell_probe(self, cell: Cell, site: Site, increment: int = 0) -> tuple[int, str]:
        """Add the probe of a cell, and return it with the code that notes its table."""
        indexes, member = tuple(map(text, cell.indexes)), tuple[int, ...]()
        if cell.indexes and cell.field in {"first", "second"} - self._fields:
            member = (int(cell.field == "second"),)
        name = re.sub(r"^this\s*->\s*", "", text(cell.table))
        site = site._replace(
            table=name if indexes else "",
            indexes=(*indexes, *map(str, member)) if indexes else (name,),
            field="" if member else cell.field,
        )
        probe = self._add(
            Probe(self._statement, name, site, increment=increment, member=member, block=self._block)
        )
        return probe, f"BV_TABLE({probe}, ({text(cell.table)}))" if indexes else "(void)0"

    def _access(self, node: Node, cell: Cell, is_iterated: bool = False) -> str:
        if len(cell.indexes) < self._ranks.get(text(cell.table), 0):  # a row whose length may be a variable
            return self._only_indexes(node)
        probe, table = self._cell_probe(cell, Site(self._statement, "read", "", (), is_iterated=is_iterated))
        return f"BV_READ({probe}, {len(cell.indexes) or 1}, {table}, ({self._with_keys(node, cell, probe)}))"

    def _unlogged(self, node: Node) -> str:
        """Rewrite a cell whose indexes are checked, but whose value is not wanted."""
        cell = self._cell_of(node)
        if cell is None or not cell.indexes:
            return self._only_indexes(node) if cell else self._visit(node)
        probe, table = self._cell_probe(cell, Site(self._statement, "read", "", ()))
        return f"BV_UNLOGGED({table}, ({self._with_keys(node, cell, probe)}))"

    def _assignment(self, node: Node) -> str:
        left = node.child_by_field_name("left") or part(node, "argument")
        target, value = syntax.without_parentheses(left), node.child_by_field_name("right")
        is_postfix = node.type == "update_expression" and node.children[0] == left
        increment = {"++": 1, "--": -1}[operator(node)] if is_postfix else 0
        cell = self._cell_of(target)
        if target.type == "identifier" and _cannot_wait(node):
            probe = self._variable_probe(text(target), True, increment)
            return self._rebuilt(node) if probe is None else f"BV_ASSIGNED({probe}, ({self._rebuilt(node)}))"
        self._log_variable(syntax.root_name(target), is_assignment=target.type == "identifier")
        if cell is None:
            return self._rebuilt(node, lambda child: self._only_indexes(child) if child == left else None)
        is_literal = operator(node) == "=" and value is not None and value.type in _LITERALS
        probe, table = self._cell_probe(
            cell, Site(self._statement, "write", "", (), "", False, is_literal), increment
        )
        keyed = f"({self._with_keys(target, cell, probe)})"
        code = self._rebuilt(node, lambda child: keyed if child == left else None)
        return f"BV_WRITTEN({probe}, {len(cell.indexes) or 1}, {table}, ({code}))"

    def _log_input(self, target: Node) -> None:
        """Log what `cin` or `scanf` has filled, by reading it afterwards."""
        is_row = target.type == "binary_expression"  # as in `grid[r] + 1`
        if is_row or (target.type == "pointer_expression" and operator(target) == "&"):
            target = target.named_children[0]
        self._log_variable(syntax.root_name(target), is_assignment=target.type == "identifier")
        whole = target
        while whole.parent and whole.parent.type.endswith(("expression", "argument_list")):
            whole = whole.parent
        cell, always_runs = self._cell_of(target), not re.search(r"&&|\|\||\?", text(whole))
        if cell and is_pure(target) and always_runs:
            probe, table = self._cell_probe(cell, Site(self._statement, "write", "", ()))
            code = self._with_keys(target, cell, probe).replace("\n", " ")
            is_row = len(cell.indexes) < self._ranks.get(text(cell.table), 0)
            value = f"((void){code}, {'0' if self._is_c else '+0'})" if is_row else f"({code})"
            self._afterwards[text(target)] = (
                f"(void)BV_WRITTEN({probe}, {len(cell.indexes) or 1}, {table}, {value})"
            )

    def _call(self, node: Node) -> str:
        if call := syntax.method_call(node):
            return self._method_call(node, *call)
        name, arguments = text(part(node, "function")).removeprefix("std::"), part(node, "arguments")
        for argument in arguments.named_children:
            if name in _READERS:
                self._log_input(argument)
            elif argument.type == "identifier" and node.parent and _may_change_arguments(node.parent, name):
                self._log_variable(text(argument), is_assignment=name == "tie")
        code = self._rebuilt(node)
        is_allocation = name in ("malloc", "calloc")
        return f"bv_new({self._add(Probe(self._statement))}, bv_scope, {code})" if is_allocation else code

    def _method_call(self, node: Node, holder: Node, method: str, arguments: list[Node]) -> str:
        function = part(node, "function")
        is_arrow = operator(function) == "->"
        code = self._visit(holder) if is_arrow or method in ("begin", "cbegin") else self._unlogged(holder)
        if method in (*_CHANGING_METHODS, "begin") and not is_arrow:
            self._log_variable(syntax.root_name(holder))
        has_key = method in (*_TEST_METHODS, "insert", "erase") and len(arguments) == 1
        if not self._is_c and (has_key or method in _PUT_METHODS + _TAKE_METHODS + _PEEK_METHODS):
            key = (", ".join(map(text, arguments)),)
            site = Site(self._statement, "test" if method in _TEST_METHODS else "write", text(holder), key)
            probe = self._add(Probe(self._statement, text(holder), site, is_put=method in _PUT_METHODS))
            code = f"bv::watched({probe}, bv_scope, {'*' * is_arrow}({code}), 0).{method}"
            code += "\n" * (function.end_point[0] - holder.end_point[0])
        else:
            code = self._rebuilt(function, lambda child: code if child == holder else None)
        return self._rebuilt(node, lambda child: code if child == function else None)


def _fields_of(struct: Node) -> list[syntax.Declared]:
    members = (node for node in part(struct, "body").named_children if node.type == "field_declaration")
    declared = (
        each for node in members if not syntax.has_specifier(node, "static") for each in declared_by(node)
    )
    return [each for each in declared if not each.is_function]


def _loop_kind(node: Node) -> Literal["while", "for", None]:
    if node.type not in LOOPS:
        return None
    is_counted = node.child_by_field_name("update") and "empty" not in words(
        node.child_by_field_name("condition")
    )
    return "for" if is_counted or node.type == "for_range_loop" else "while"


def _always_returns(node: Node) -> bool:
    """Whether it is a `return` right in the body of a loop that has no `continue`."""
    around = node.parent.parent if node.parent and node.parent.type == "compound_statement" else node.parent
    if node.type != "return_statement" or around is None or around.type not in LOOPS:
        return False
    return not any(descendants(around, "continue_statement"))


def _leaves_a_switch(node: Node) -> bool:
    is_break = node.type == "break_statement"
    while node.parent and node.type not in (*LOOPS, "switch_statement"):
        node = node.parent
    return is_break and node.type == "switch_statement"


def _cannot_wait(assignment: Node) -> bool:
    """Whether its statement returns or makes a call before the probes that follow it could run."""
    node = assignment.parent
    while node and node.type.endswith("expression"):
        node = node.parent
    return node is not None and node.type in ("return_statement", "argument_list")


def _is_extraction(node: Node) -> bool:
    """Whether `>>` reads from a stream: its value is discarded, or its left side is named as one."""
    is_discarded = node.parent is not None and node.parent.type == "expression_statement"
    is_chained = node.parent is not None and operator(node.parent) == ">>" and _is_extraction(node.parent)
    return is_discarded or is_chained or bool(re.match(r"(std::)?[cf]in\b", text(node)))


def _may_change_arguments(parent: Node, function: str) -> bool:
    return function == "tie" or (parent.type == "expression_statement" and not _PRINTS.match(f"{function}("))
