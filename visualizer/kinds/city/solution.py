import sys
from collections import deque

MOVES = {
    "NORTH": (-1, 0), "EAST": (0, 1),  # @MOVES
    "SOUTH": (1, 0), "WEST": (0, -1),  # @MOVES
}


def bfs(grid, R, C, moves, N, home):
    # A state is a cell and a signal, k.
    visited = [
        [[False] * (N + 1) for _ in range(C + 1)]
        for _ in range(R + 1)
    ]
    r, c = home
    visited[r][c][0] = True  # @source @mark
    queue = deque([(r, c, 0)])  # @source-enqueue
    while queue:  # @loop
        r, c, k = queue.popleft()  # @dequeue
        if k == N:
            grid[r][c] = "*"
        # Go on, or turn to the next signal.
        for nk in (k, k + 1):
            if nk < 1 or nk > N:
                continue
            dr, dc = moves[nk]
            nr, nc = r + dr, c + dc
            if not (0 < nr <= R and 0 < nc <= C):
                continue  # @edge
            if grid[nr][nc] == "X":
                continue  # @building
            if not visited[nr][nc][nk]:  # @examine
                visited[nr][nc][nk] = True  # @gray @mark
                queue.append((nr, nc, nk))  # @enqueue


def main():
    words = iter(sys.stdin.read().split())
    R, C = int(next(words)), int(next(words))
    # Rows, columns and signals count from 1.
    grid = [[]]
    for r in range(1, R + 1):
        row = " " + next(words)
        if "*" in row:
            home = r, row.index("*")
        grid.append(list(row.replace("*", ".")))
    N = int(next(words))
    moves = [None] + [MOVES[w] for w in words]
    bfs(grid, R, C, moves, N, home)
    for row in grid[1:]:
        print("".join(row[1:]))


if __name__ == "__main__":
    main()
