"""A puzzle file as a person might write it: in any of TOML's styles, with comments anywhere."""

import json
from itertools import count

COMMENTS = ['["A", "D"],', "]", "a note", "it's = {", '"""', "注释，“好”", "[vertices]"]


class Writer:
    def __init__(self, rng):
        self.rng = rng
        self.comments = []
        self._numbers = count()

    def comment(self):
        self.comments.append(f"# {next(self._numbers)} {self.rng.choice(COMMENTS)}")
        return self.comments[-1]

    def line_end(self):
        tail = "  " + self.comment() if self.rng.random() < 0.3 else ""
        below = self.comment() + "\n" if self.rng.random() < 0.2 else self.rng.choice(["", "", "\n"])
        return f"{tail}\n{below}"

    def gap(self, breaks):
        if self.rng.random() < breaks:
            return self.line_end() + self.rng.choice(["", "  ", "\t"])
        return self.rng.choice(["", " "])

    def string(self, text):
        styles = [json.dumps(text, ensure_ascii=False)]
        if "'" not in text:
            styles.append(f"'''\n{text}'''" if "\n" in text else f"'{text}'")
        if '"' not in text:
            styles.append(f'"""\n{text}"""')
        return self.rng.choice(styles)

    def key(self, *parts):
        def spelt(part):
            is_bare = part.isascii() and part.isalnum() and self.rng.random() < 0.8
            return part if is_bare else json.dumps(part, ensure_ascii=False)

        return self.rng.choice([".", " . "]).join(map(spelt, parts))

    def value(self, value):
        if isinstance(value, str):
            return self.string(value)
        if isinstance(value, dict):
            return "{" + ", ".join(pair for item in value.items() for pair in self.pairs(*item)) + " }"
        if not isinstance(value, list):
            return str(value).lower()
        breaks = self.rng.choice([0, 0, 0.3, 0.9])
        items = [self.gap(breaks) + self.value(item) + self.gap(breaks / 4) for item in value]
        trailing = self.rng.choice(["", ","]) if items else ""
        return "[" + ",".join(items) + trailing + self.gap(breaks) + "]"

    def pairs(self, key, value):
        equals = self.rng.choice(["=", " = "])
        if value and isinstance(value, dict) and self.rng.random() < 0.5:
            return [self.key(key, inner) + equals + self.value(item) for inner, item in value.items()]
        return [self.key(key) + equals + self.value(value)]

    def table(self, values, path=()):
        lines, sections = [], []
        for key, value in values.items():
            has_header = self.rng.random() < 0.5
            if has_header and isinstance(value, dict):
                sections.append(f"[{self.key(*path, key)}]{self.line_end()}{self.table(value, (*path, key))}")
            elif has_header and key == "pause":
                sections += [f"[[pause]]{self.line_end()}{self.table(item, (key,))}" for item in value]
            else:
                lines += [pair + self.line_end() for pair in self.pairs(key, value)]
        self.rng.shuffle(lines)
        return "".join(lines + sections)

    def file(self, values):
        text = self.table(
            {self.rng.choice([key] * 9 + [key.title()]): value for key, value in values.items()}
        )
        text = text.rstrip("\n") if self.rng.random() < 0.2 else text
        return text.replace("\n", "\r\n") if self.rng.random() < 0.2 else text
