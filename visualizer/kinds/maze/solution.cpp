#include <iostream>
#include <queue>
#include <utility>
using namespace std;

// A move is a change of row and column.
const int MOVES[][2] = {
  {-1, 0}, {1, 0}, {0, -1}, {0, 1},  // @MOVES
};
const int MAX = 1030;

int R, C, d[MAX][MAX];
char grid[MAX][MAX];
bool visited[MAX][MAX];

bool inside(int r, int c) {
  return 1 <= r && r <= R &&
         1 <= c && c <= C;
}

int bfs() {
  queue<pair<int, int>> q;  // @init
  for (int r = 1; r <= R; r++)
    for (int c = 1; c <= C; c++)
      if (grid[r][c] == 'S') {
        visited[r][c] = true;  // @source @mark
        d[r][c] = 0;  // @source
        q.push({r, c});  // @source-enqueue
      }
  while (!q.empty()) {  // @loop
    int r = q.front().first;  // @dequeue
    int c = q.front().second;  // @dequeue
    q.pop();  // @dequeue
    if (grid[r][c] == 'G')  // @goal
      return d[r][c];  // @goal
    for (auto& move : MOVES) {
      int nr = r + move[0], nc = c + move[1];
      if (!inside(nr, nc))
        continue;  // @edge
      if (grid[nr][nc] == '#')
        continue;  // @wall
      if (!visited[nr][nc]) {  // @examine
        visited[nr][nc] = true;  // @gray @mark
        d[nr][nc] = d[r][c] + 1;  // @gray
        q.push({nr, nc});  // @enqueue
      }
    }
  }
  return -1;
}

int main() {
  cin >> R >> C;
  // Rows and columns count from 1.
  for (int r = 1; r <= R; r++)
    for (int c = 1; c <= C; c++)
      cin >> grid[r][c];
  cout << bfs() << "\n";
}
