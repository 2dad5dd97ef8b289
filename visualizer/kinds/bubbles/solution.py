import sys
from collections import deque

# The six neighbours in an odd row.
ODD = [
    (0, -1), (0, 1), (-1, -1),  # @ODD
    (1, -1), (-1, 0), (1, 0),  # @ODD
]
# Even rows sit half a cell to the right.
EVEN = [
    (0, -1), (0, 1), (-1, 0),  # @EVEN
    (1, 0), (-1, 1), (1, 1),  # @EVEN
]


# With no colour, any bubble will do.
def bfs(board, sources, colour=None):
    visited = set()
    queue = deque()
    for r, c in sources:
        visited.add((r, c))  # @source @mark
        queue.append((r, c))  # @source-enqueue
    while queue:  # @loop
        r, c = queue.popleft()  # @dequeue
        moves = ODD if r % 2 == 1 else EVEN
        for dr, dc in moves:
            nr, nc = r + dr, c + dc
            # Off the edge, or empty?
            if (nr, nc) not in board:
                continue  # @edge @empty
            if colour and board[nr, nc] != colour:
                continue  # @colour
            if (nr, nc) not in visited:  # @examine
                visited.add((nr, nc))  # @gray @mark
                queue.append((nr, nc))  # @enqueue
    return visited


def shoot(board, shot):
    group = bfs(board, [shot], board[shot])  # @match
    popped = 0
    # A group of one or two stays.
    if len(group) >= 3:  # @pop
        popped = len(group)  # @pop
        for cell in group:
            del board[cell]
    # What row 1 does not hold falls.
    top = [(r, c) for r, c in board if r == 1]
    held = bfs(board, top)  # @ceiling
    dropped = len(board) - len(held)  # @drop
    return popped + dropped


def main():
    words = iter(sys.stdin.read().split())
    for height in words:
        _width = next(words)
        shot = int(next(words)), int(next(words))
        # Rows and columns count from 1.
        board = {}
        for r in range(1, int(height) + 1):
            row = next(words)
            for c, char in enumerate(row, 1):
                if char != "E":
                    board[r, c] = char
        print(shoot(board, shot))


if __name__ == "__main__":
    main()
