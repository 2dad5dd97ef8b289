// One maze and one graph, searched with each of the library's containers and each kind of item.
#include <bits/stdc++.h>
using namespace std;

int R, C, dr[] = {0, 1, 0, -1}, dc[] = {1, 0, -1, 0};
vector<string> maze;
struct Plain { int r, c, d; };
struct Built { int c, r; Built(int r, int c) : c(c), r(r) {} };
struct Mixed { short r; long long c; string way; };
typedef pair<int, int> Pair;
typedef tuple<int, int, int> Triple;

#define EXPAND(r0, c0, put) \
    for (int k = 0; k < 4; k++) { \
        int r = r0 + dr[k], c = c0 + dc[k]; \
        if (r < 0 || c < 0 || r >= R || c >= C || maze[r][c] == '#' || seen[r][c]) continue; \
        seen[r][c] = true; put; }
#define SEARCH(Item, start, r0, c0, put) { \
    bool seen[9][9] = {{true}}; queue<Item> q; q.push(start); \
    while (!q.empty()) { Item u = q.front(); q.pop(); EXPAND(r0, c0, put) } }

void on_the_maze() {
    SEARCH(Pair, Pair(0, 0), u.first, u.second, q.emplace(r, c))
    SEARCH(int, 0, u / C, u % C, q.push(r * C + c))
    SEARCH(Triple, Triple(0, 0, 0), get<1>(u), get<2>(u), q.emplace(get<0>(u) + 1, r, c))
    SEARCH(Plain, Plain(), u.r, u.c, q.push({r, c, u.d + 1}))
    SEARCH(Built, Built(0, 0), u.r, u.c, q.push(Built(r, c)))
    SEARCH(Mixed, Mixed(), u.r, u.c, q.push({short(r), c, u.way + "RDLU"[k]}))
    {
        bool seen[9][9] = {{true}};
        deque<Pair> q = {{0, 0}};
        while (!q.empty()) {
            auto [y, x] = q.front();
            q.pop_front();
            EXPAND(y, x, q.push_back({r, c}))
        }
    }
    {
        vector<vector<bool>> seen(R, vector<bool>(C));
        vector<Pair> q{{0, 0}};
        seen[0][0] = true;
        for (size_t head = 0; head < q.size(); head++) {
            Pair u = q[head];
            EXPAND(u.first, u.second, q.push_back({r, c}))
        }
    }
    {
        bool seen[9][9] = {{true}};
        queue<int> rows, columns;
        rows.push(0), columns.push(0);
        while (!rows.empty()) {
            int y = rows.front(), x = columns.front();
            rows.pop(), columns.pop();
            EXPAND(y, x, rows.push(r); columns.push(c))
        }
    }
}

const int N = 4;
vector<vector<int>> adj(N);

void late(int s) {
    queue<int> q;
    vector<int> seen(N);
    q.push(s);
    while (!q.empty()) {
        int u = q.front();  /* variables */
        q.pop();
        seen[u] = 1;
        for (int v : adj[u])
            if (!seen[v]) q.push(v);  /* late */
    }
}

void skips(int s) {
    queue<int> q;
    set<int> seen;
    q.push(s);
    while (q.size()) {
        int u = q.front();
        q.pop();
        if (seen.count(u)) continue;
        seen.insert(u);
        for (int v : adj[u]) q.push(v);
    }
}

void levels(int s) {
    queue<int> q;
    map<int, int> far = {{s, 0}};
    q.push(s);
    while (!q.empty()) {
        queue<int> next;
        for (; !q.empty(); q.pop())
            for (int v : adj[q.front()])
                if (!far.count(v)) far[v] = far[q.front()] + 1, next.emplace(v);
        swap(q, next);
    }
}

struct Town { string name; vector<Town*> roads; bool seen; };

void pointers() {
    vector<Town> towns(N);
    for (int u = 0; u < N; u++) {
        towns[u].name = string(1, 'A' + u);
        for (int v : adj[u]) towns[u].roads.push_back(&towns[v]);
    }
    queue<Town*> q;
    q.push(&towns[0]);
    towns[0].seen = true;
    while (!q.empty()) {
        Town *taken = q.front(), *copy = taken;
        q.pop();
        cout << copy->name;
        for (Town* next : copy->roads)
            if (!next->seen) next->seen = true, q.push(next);
    }
}

int main() {
    ios::sync_with_stdio(false);
    cin >> R >> C;
    maze.resize(R);
    for (string& row : maze) cin >> row;
    for (int a, b; cin >> a >> b;) adj[a].push_back(b), adj[b].push_back(a);
    on_the_maze();
    cout << "maze" << endl;
    late(0), skips(0), levels(0), pointers();
    double widths[] = {1.5, 2};
    cout << '\n' << setw(5) << widths[0] << maze[0].substr(4);  /* last */
}
