import sys
from collections import deque


def bfs(graph, start):
    visited = [False] * len(graph)
    d = [-1] * len(graph)
    visited[start] = True  # @source @mark
    d[start] = 0  # @source
    queue = deque([start])  # @source-enqueue
    while queue:  # @loop
        u = queue.popleft()  # @dequeue
        for v in graph[u]:
            if not visited[v]:  # @examine
                visited[v] = True  # @gray @mark
                d[v] = d[u] + 1  # @gray
                queue.append(v)  # @enqueue
    return d


def main():
    words = sys.stdin.read().split()
    n, *ends, start = map(int, words)
    graph = [[] for _ in range(n + 1)]
    # The edges end with 0 0.
    for i in range(0, len(ends) - 2, 2):
        graph[ends[i]].append(ends[i + 1])
    graph = [sorted(set(vs)) for vs in graph]
    print(*bfs(graph, start)[1:])


if __name__ == "__main__":
    main()
