#include <iostream>
#include <queue>
#include <set>
#include <utility>
using namespace std;
typedef pair<int, int> Cell;

// The six neighbours in an odd row.
const int ODD[6][2] = {
  {0, -1}, {0, 1}, {-1, -1},  // @ODD
  {1, -1}, {-1, 0}, {1, 0}};  // @ODD
// Even rows sit half a cell to the right.
const int EVEN[6][2] = {
  {0, -1}, {0, 1}, {-1, 0},  // @EVEN
  {1, 0}, {-1, 1}, {1, 1}};  // @EVEN
const int MAX = 1030;

int H, W;
char board[MAX][MAX];

bool inside(int r, int c) {
  int width = r % 2 ? W : W - 1;
  return 1 <= r && r <= H &&
         1 <= c && c <= width;
}

// With no colour, any bubble will do.
set<Cell> bfs(set<Cell> sources, char colour) {
  set<Cell> visited;
  queue<Cell> q;
  for (Cell s : sources) {
    visited.insert(s);  // @source @mark
    q.push(s);  // @source-enqueue
  }
  while (!q.empty()) {  // @loop
    int r = q.front().first;  // @dequeue
    int c = q.front().second;  // @dequeue
    q.pop();  // @dequeue
    for (auto& move : r % 2 == 1 ? ODD : EVEN) {
      int nr = r + move[0], nc = c + move[1];
      if (!inside(nr, nc))
        continue;  // @edge
      if (board[nr][nc] == 'E')
        continue;  // @empty
      if (colour && board[nr][nc] != colour)
        continue;  // @colour
      if (!visited.count({nr, nc})) {  // @examine
        visited.insert({nr, nc});  // @gray @mark
        q.push({nr, nc});  // @enqueue
      }
    }
  }
  return visited;
}

int shoot(Cell shot, int bubbles) {
  char colour = board[shot.first][shot.second];
  set<Cell> group = bfs({shot}, colour);  // @match
  int popped = 0;
  // A group of one or two stays.
  if (group.size() >= 3) {  // @pop
    popped = group.size();  // @pop
    for (Cell cell : group)
      board[cell.first][cell.second] = 'E';
  }
  // What row 1 does not hold falls.
  set<Cell> top;
  for (int c = 1; c <= W; c++)
    if (board[1][c] != 'E') top.insert({1, c});
  set<Cell> held = bfs(top, 0);  // @ceiling
  int dropped = bubbles - popped - held.size();  // @drop
  return popped + dropped;
}

int main() {
  int row, col;
  while (cin >> H >> W >> row >> col) {
    int bubbles = 0;
    // Rows and columns count from 1.
    for (int r = 1; r <= H; r++)
      for (int c = 1; inside(r, c); c++) {
        cin >> board[r][c];
        if (board[r][c] != 'E') bubbles++;
      }
    cout << shoot({row, col}, bubbles) << "\n";
  }
}
