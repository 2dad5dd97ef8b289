#include <iostream>
#include <map>
#include <queue>
#include <string>
#include <vector>
using namespace std;

struct Move { int dr, dc; };
map<string, Move> MOVES = {
  {"NORTH", {-1, 0}}, {"EAST", {0, 1}},  // @MOVES
  {"SOUTH", {1, 0}}, {"WEST", {0, -1}},  // @MOVES
};

// A state is a cell and a signal, k.
struct State { int r, c, k; };
const int MAX = 1030;

int R, C, N;
char grid[MAX][MAX];
vector<bool> visited[MAX][MAX];
vector<Move> moves;

bool inside(int r, int c) {
  return 1 <= r && r <= R &&
         1 <= c && c <= C;
}

void bfs(int row, int col) {
  queue<State> q;
  visited[row][col][0] = true;  // @source @mark
  q.push({row, col, 0});  // @source-enqueue
  while (!q.empty()) {  // @loop
    State u = q.front();  // @dequeue
    q.pop();  // @dequeue
    int r = u.r, c = u.c, k = u.k;  // @dequeue
    if (k == N) grid[r][c] = '*';
    // Go on, or turn to the next signal.
    for (int nk : {k, k + 1}) {
      if (nk < 1 || nk > N) continue;
      int nr = r + moves[nk].dr;
      int nc = c + moves[nk].dc;
      if (!inside(nr, nc))
        continue;  // @edge
      if (grid[nr][nc] == 'X')
        continue;  // @building
      if (!visited[nr][nc][nk]) {  // @examine
        visited[nr][nc][nk] = true;  // @gray @mark
        q.push({nr, nc, nk});  // @enqueue
      }
    }
  }
}

int main() {
  // Rows, columns and signals count from 1.
  int row = 0, col = 0;
  cin >> R >> C;
  for (int r = 1; r <= R; r++)
    for (int c = 1; c <= C; c++) {
      cin >> grid[r][c];
      if (grid[r][c] == '*') row = r, col = c;
    }
  grid[row][col] = '.';
  cin >> N;
  moves.resize(N + 1);
  for (int k = 1; k <= N; k++) {
    string word;
    cin >> word;
    moves[k] = MOVES[word];
  }
  for (int r = 1; r <= R; r++)
    for (int c = 1; c <= C; c++)
      visited[r][c].resize(N + 1);
  bfs(row, col);
  for (int r = 1; r <= R; r++)
    cout << grid[r] + 1 << "\n";
}
