/* One maze that counts from 1, and one graph, searched with each kind of hand-made queue. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int rows, columns, dr[] = {0, 1, 0, -1}, dc[] = {1, 0, -1, 0};
char map[105][105];
int far[105][105], matrix[9][9];

void begin(void) {
    memset(far, -1, sizeof far);
    far[1][1] = 0;
}

int enter(int r, int c, int distance) {
    if (r < 1 || c < 1 || r > rows || c > columns || map[r][c] == '#' || far[r][c] >= 0) return 0;
    far[r][c] = distance;
    return 1;
}

struct padded { char row; long long column; };

void structs(void) {
    struct padded q[99] = {{1, 1}};
    int head = 0, tail = 1;
    begin();
    while (head < tail) {
        struct padded u = q[head++];
        for (int k = 0; k < 4; k++) { /* padded */
            struct padded v = {u.row + dr[k], u.column + dc[k]};
            if (enter(v.row, v.column, far[u.row][u.column] + 1)) q[tail++] = v;
        }
    }
}

void parallel(void) {
    int qr[99], qc[99], head = 0, tail = 0;
    begin();
    qr[head] = qc[head] = 1;
    for (; head <= tail; head++)
        for (int k = 0; k < 4; k++) {
            int r = qr[head] + dr[k], c = qc[head] + dc[k];
            if (enter(r, c, far[qr[head]][qc[head]] + 1)) {
                tail++;
                qr[tail] = r;
                qc[tail] = c;
            }
        }
}

void rows_of_two(void) {
    int q[99][2], head = 1, tail = 1;
    begin();
    q[1][0] = 1, q[1][1] = 1;
    do {
        int r = q[head][0], c = q[head][1];
        for (int k = 0; k < 4; k++)
            if (enter(r + dr[k], c + dc[k], far[r][c] + 1)) q[++tail][0] = r + dr[k], q[tail][1] = c + dc[k];
    } while (++head <= tail);
}

typedef struct { int r, c; } Cell;
typedef struct { Cell cells[4]; int front, rear; } Ring;

void put(Ring *ring, Cell cell) {
    ring->cells[ring->rear] = cell;
    ring->rear = (ring->rear + 1) % 4;
}

Cell take(Ring *ring) {
    Cell cell = ring->cells[ring->front];
    ring->front = (ring->front + 1) % 4;
    return cell;
}

void circular(void) {
    Ring ring = {0};
    begin();
    put(&ring, (Cell){1, 1});
    while (ring.front != ring.rear) {
        Cell u = take(&ring);
        for (int k = 0; k < 4; k++)
            if (enter(u.r + dr[k], u.c + dc[k], far[u.r][u.c] + 1)) put(&ring, (Cell){u.r + dr[k], u.c + dc[k]});
    }
}

struct link { int vertex; struct link *next; } *lists[9], *first, *last;

struct link *new_link(int vertex, struct link *next) {
    struct link *link = malloc(sizeof *link);
    link->vertex = vertex;
    link->next = next;
    return link;
}

void enqueue(int vertex) {
    struct link *link = new_link(vertex, NULL);
    if (first) last->next = link;
    else first = link;
    last = link;
}

int dequeue(void) {
    struct link *link = first;
    int vertex = link->vertex;
    first = link->next;
    free(link);
    return vertex;
}

void linked(void) {
    int seen[9] = {1};
    for (int u = 0; u < 5; u++)
        for (int v = 4; v >= 0; v--)
            if (matrix[u][v]) lists[u] = new_link(v, lists[u]);
    enqueue(0);
    while (first) {
        int u = dequeue();
        printf("%d ", u);
        for (struct link *edge = lists[u]; edge; edge = edge->next)
            if (!seen[edge->vertex]) seen[edge->vertex] = 1, enqueue(edge->vertex);
    }
}

void start_in_hand(void) {
    int seen[9] = {1}, q[9], head = 0, tail = 0;
    for (int v = 0; v < 5; v++)
        if (matrix[0][v]) seen[v] = 1, q[tail++] = v;
    while (head < tail) {
        int u = q[head++];
        for (int v = 0; v < 5; v++)
            if (matrix[u][v] && !seen[v]) seen[v] = 1, q[tail++] = v;
    }
}

int main(void) {
    int u, v;
    scanf("%d %d", &rows, &columns);
    for (int r = 1; r <= rows; r++) scanf("%s", map[r] + 1);
    while (scanf("%d %d", &u, &v) == 2) matrix[u][v] = 1;
    structs(), parallel(), rows_of_two(), circular();
    printf("%d\n", far[rows][columns]);
    linked(), start_in_hand();
    return 3;
}
