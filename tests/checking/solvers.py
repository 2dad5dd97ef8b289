"""Judge programs that share no code with the product: `solvers.py KIND [FLAW]`."""

import sys

MOVES = {"NORTH": (-1, 0), "SOUTH": (1, 0), "EAST": (0, 1), "WEST": (0, -1)}


def graph(text, flaw=None):
    n, *pairs, _, _, start = map(int, text.split())
    lists = {u: [] for u in range(1, n + 1)}
    for a, b in zip(pairs[::2], pairs[1::2], strict=True):
        lists[a].append(b)
        if flaw == "undirected":
            lists[b].append(a)
    if flaw == "small array" and n > 100:
        return ""
    start = 1 if flaw == "from vertex 1" else start
    dist, done, queue = {start: 0}, set(), [(start, 0)]
    while queue:
        u, d = queue.pop(-1 if flaw == "stack" else 0)
        done.add(u)
        for v in lists[u]:
            if v not in (done if flaw in ("late-mark", "late-mark, pairs") else dist):
                dist[v] = (dist[u] if flaw == "late-mark" else d) + 1
                queue.append((v, dist[v]))
    return "\n".join(str(dist.get(v, 0 if flaw == "unreached is 0" else -1)) for v in lists)


def bubbles(text, flaw=None):
    words, counts, board = text.split()[::-1], [], {}
    while words and not (counts and flaw == "one board"):
        height, width, row, column = (int(words.pop()) for _ in range(4))
        board = board if flaw == "not cleared" else {}
        for r in range(height):
            letters = words.pop()
            letters = letters.ljust(width, "\0") if flaw in ("even rows of W", "a ghost holds") else letters
            board |= {(r, c): letter for c, letter in enumerate(letters)}
        shot = (row, column) if flaw == "shot from 1" else (row - 1, column - 1)
        counts.append(_gone(board, shot, flaw))
    return "".join(f"{count}\r\n" for count in counts)


def _gone(board, shot, flaw):
    empty = {"e is empty": "Ee", "no z": "Ez"}.get(flaw, "E")
    board = {cell: letter for cell, letter in board.items() if letter not in empty}

    def flood(found, allowed):
        seen = set(found)
        for r, c in found:
            side = 1 if (r % 2 == 1) != (flaw == "row-parity") else -1
            around = {(r, c - 1), (r, c + 1), (r - 1, c), (r + 1, c), (r - 1, c + side), (r + 1, c + side)}
            found += (new := (around & allowed) - seen)
            seen |= new
        return seen

    group = flood([shot], {cell for cell in board if board[cell] == board.get(shot)})
    popped = group if len(group) >= {"pop-pairs": 1, "pops two": 2, "pops four": 4}.get(flaw, 3) else set()
    left = board.keys() - popped
    if flaw == "erases a pair uncounted" and not popped:
        left -= group
    tops = {"two ceilings": (0, 1), "second row": (1,), "every row": range(100)}.get(flaw, (0,))
    ceiling = [cell for cell in left if cell[0] in tops or (flaw == "left wall holds" and cell[1] == 0)]
    loose = left - flood(ceiling, left)
    return len(popped) + sum(flaw != "a ghost holds" or board[cell] != "\0" for cell in loose)


def city(text, flaw=None):
    height, _, *words = text.split()
    rows, signals = words[: int(height)], words[int(height) + 1 :]
    streets = {(r, c) for r, row in enumerate(rows) for c, letter in enumerate(row) if letter != "X"}
    (home,) = ((r, c) for r, c in streets if rows[r][c] == "*")
    streets -= {home} if flaw == "home is closed" else set()
    if flaw in ("cell-only", "cell and direction"):
        here = _search(streets, home, signals, flaw)
    else:
        here = {home}
        for word in signals[: 999 if flaw == "999 signals" else None]:
            (down, across), before, here = MOVES[word], here, set(here if flaw == "no cells" else ())
            for r, c in before:
                while (r + down, c + across) in streets and (r + down, c + across) not in here:
                    r, c = r + down, c + across
                    here.add((r, c))
    here |= {home} if flaw == "home stays" else set()
    return "\n".join(
        " ".join("*" if (r, c) in here else "X" if letter == "X" else "." for c, letter in enumerate(row))
        for r, row in enumerate(rows)
    )


def _search(streets, home, signals, flaw):
    queue, seen = [(home, 0)], {(home, None)}
    for (r, c), k in queue:
        for j in (k, k + 1):
            if 1 <= j <= len(signals):
                down, across = MOVES[signals[j - 1]]
                mark = (r + down, c + across), None if flaw == "cell-only" else signals[j - 1]
                if mark[0] in streets and mark not in seen:
                    seen.add(mark)
                    queue.append((mark[0], j))
    return {cell for cell, k in queue if k == len(signals)}


def maze(text, flaw=None):
    rows = text.split()[2:]
    cells = {(r, c): letter for r, row in enumerate(rows) for c, letter in enumerate(row) if letter != "#"}
    queue = [cell for cell in cells if cells[cell] == "S"]
    dist = {queue[0]: int(flaw == "counts cells")}
    moves = [(0, 1), (1, 0), (0, -1), (-1, 0)] + [(1, 1)] * (flaw == "diagonal")
    while queue:
        r, c = queue.pop(-1 if flaw == "stack" else 0)
        if cells[r, c] == "G":
            return str(dist[r, c])
        for cell in ((r + down, c + across) for down, across in moves):
            if cell in cells and cell not in dist:
                dist[cell] = dist[r, c] + 1
                queue.append(cell)
    return "0" if flaw == "unreached is 0" else "-1"


SOLVERS = {"maze": maze, "graph": graph, "bubbles": bubbles, "city": city}
FLAWS = {
    "maze": ["stack", "counts cells", "diagonal", "unreached is 0"],
    "graph": [
        "stack",
        "late-mark",
        "late-mark, pairs",
        "undirected",
        "from vertex 1",
        "unreached is 0",
        "small array",
    ],
    "bubbles": [
        *("row-parity", "pop-pairs", "pops two", "pops four", "erases a pair uncounted", "shot from 1"),
        *("even rows of W", "a ghost holds", "two ceilings", "second row", "every row", "left wall holds"),
        *("e is empty", "no z", "one board", "not cleared"),
    ],
    "city": ["cell-only", "cell and direction", "no cells", "home stays", "home is closed", "999 signals"],
}

if __name__ == "__main__":
    print(SOLVERS[sys.argv[1]](sys.stdin.read(), *sys.argv[2:]))
