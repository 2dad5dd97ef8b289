import sys
from collections import deque

# A move is a change of row and column.
MOVES = [
    (-1, 0), (1, 0), (0, -1), (0, 1),  # @MOVES
]


def bfs(grid):
    visited = set()  # @init
    d = {}  # @init
    queue = deque()  # @init
    for r, c in grid:
        if grid[r, c] == "S":
            visited.add((r, c))  # @source @mark
            d[r, c] = 0  # @source
            queue.append((r, c))  # @source-enqueue
    while queue:  # @loop
        r, c = queue.popleft()  # @dequeue
        if grid[r, c] == "G":  # @goal
            return d[r, c]  # @goal
        for dr, dc in MOVES:
            nr, nc = r + dr, c + dc
            if (nr, nc) not in grid:
                continue  # @edge
            if grid[nr, nc] == "#":
                continue  # @wall
            if (nr, nc) not in visited:  # @examine
                visited.add((nr, nc))  # @gray @mark
                d[nr, nc] = d[r, c] + 1  # @gray
                queue.append((nr, nc))  # @enqueue
    return -1


def main():
    rows = sys.stdin.read().split()[2:]
    # Rows and columns count from 1.
    grid = {}
    for r, row in enumerate(rows, 1):
        for c, char in enumerate(row, 1):
            grid[r, c] = char
    print(bfs(grid))


if __name__ == "__main__":
    main()
