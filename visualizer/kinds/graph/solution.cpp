#include <iostream>
#include <queue>
#include <set>
#include <vector>
using namespace std;

int n;
vector<set<int>> graph;

vector<int> bfs(int start) {
  vector<bool> visited(n + 1);
  vector<int> d(n + 1, -1);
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
        q.push(v);  // @enqueue
      }
    }
  }
  return d;
}

int main() {
  int a, b, start;
  cin >> n;
  graph.resize(n + 1);
  // The edges end with 0 0.
  while (cin >> a >> b && a != 0)
    graph[a].insert(b);
  cin >> start;
  vector<int> d = bfs(start);
  for (int v = 1; v <= n; v++)
    cout << d[v] << (v < n ? " " : "\n");
}
