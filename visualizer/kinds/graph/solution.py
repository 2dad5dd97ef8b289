import sys
from collections import deque


def bfs(graph, start):
    visited = [False] * len(graph)  # @init
    d = [-1] * len(graph)  # @init
    parent = [None] * len(graph)  # @init
    visited[start] = True  # @source @mark
    d[start] = 0  # @source
    queue = deque([start])  # @source-enqueue
    while queue:  # @loop
        u = queue.popleft()  # @dequeue
        for v in graph[u]:
            if not visited[v]:  # @examine
                visited[v] = True  # @gray @mark
                d[v] = d[u] + 1  # @gray
                parent[v] = u  # @gray
                queue.append(v)  # @enqueue
    return d, parent


def main():
    words = map(int, sys.stdin.read().split())
    n = next(words)
    graph = [[] for _ in range(n + 1)]
    # The edges end with 0 0.
    for a in words:
        b = next(words)
        if a == 0:
            break
        graph[a].append(b)
    graph = [sorted(set(vs)) for vs in graph]
    start = next(words)
    d, parent = bfs(graph, start)
    print(*d[1:])


if __name__ == "__main__":
    main()
