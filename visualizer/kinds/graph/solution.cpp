#include <iostream>
#include <queue>
#include <set>
#include <vector>
using namespace std;

int n;
vector<set<int>> graph;
vector<bool> visited;
vector<int> d, parent;

void bfs(int start) {
  visited.assign(n + 1, false);  // @init
  d.assign(n + 1, -1);  // @init
  parent.assign(n + 1, 0);  // @init
  queue<int> q;
  visited[start] = true;  // @source @mark
  d[start] = 0;  // @source
  q.push(start);  // @source-enqueue
  while (!q.empty()) {  // @loop
    int u = q.front();  // @dequeue
    q.pop();  // @dequeue
    for (int v : graph[u]) {
      if (!visited[v]) {  // @examine
        visited[v] = true;  // @gray @mark
        d[v] = d[u] + 1;  // @gray
        parent[v] = u;  // @gray
        q.push(v);  // @enqueue
      }
    }
  }
}

int main() {
  int a, b, start;
  cin >> n;
  graph.resize(n + 1);
  // The edges end with 0 0.
  while (cin >> a >> b && a != 0)
    graph[a].insert(b);
  cin >> start;
  bfs(start);
  for (int v = 1; v <= n; v++)
    cout << d[v] << (v < n ? " " : "\n");
}
