/* Writes the log of a watched program. It is compiled beside the program, as C or as C++.
 *
 * The log is a file that is mapped into memory, so it is whole however the program ends. After its header come
 * pickles, each a tuple of events. An event is a tuple of its kind, its probe, its scope and its values.
 */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#else
#include <sys/mman.h>
#endif

#include "bfsviz_runtime.h"
#include "bfsviz_settings.h"

enum {
    EVENTS_IN_A_PICKLE = 5000,
    ROOM_IN_A_VARIABLE = 12,
    ROOM_IN_A_CELL = 100,
    ROOM_FOR_ALL = 1 << 30,
    FREE_FOR_A_LOOP = 500000, /* bytes of copies. Beyond that, a loop earns more with each step */
    MOST_COPIES_AT_A_PROBE = 8,
    MOST_KEYS = 8,
    SLOTS = 4093
};

static struct header { long long length, ending; } *header;
static char *cursor;
static FILE *output;
static long long steps, events, room;
static int is_copying;
int bv_truth;

/* A search may begin with any loop, so each table is copied again when it is first used after one begins. */
static int epoch = 1, last_loop;
static long long costs[BV_PROBES];
static struct { struct bv_shape table; int epoch, copies; } sites[BV_PROBES];
static struct { const void *at; int epoch; } copied[SLOTS];
static struct bv_shape declared[SLOTS];

void bv_stop(enum bv_ending ending) {
    header->ending = ending;
    _Exit(0);
}

/* On Windows an abort has status 3, which a program may also return. */
static void note_abort(int number) { bv_stop(BV_ABORTED); }

static void open_log(void) {
#ifdef _WIN32
    HANDLE file = CreateFileW(BV_LOG, GENERIC_READ | GENERIC_WRITE, 0, NULL, OPEN_EXISTING, 0, NULL);
    void *log = MapViewOfFile(CreateFileMappingW(file, NULL, PAGE_READWRITE, 0, 0, NULL), FILE_MAP_WRITE, 0, 0, 0);
    SetErrorMode(SEM_NOGPFAULTERRORBOX);
#else
    void *log = mmap(NULL, BV_LOG_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, fileno(fopen(BV_LOG, "r+")), 0);
#endif
    header = (struct header *)log;
    cursor = (char *)(header + 1);
    *cursor++ = BV_MARK;
    output = fdopen(dup(1), "wb"); /* a copy, since the program may reopen its standard output */
    signal(SIGABRT, note_abort);
}

static void append(const void *bytes, bv_size count) {
    if (!header) open_log();
    if (cursor + count > (char *)header + BV_LOG_BYTES) bv_stop(BV_MEMORY);
    memcpy(cursor, bytes, count);
    cursor += count;
}

void bv_code(int opcode) { append(&opcode, 1); }

static void code_with(int opcode, int argument) {
    bv_code(opcode);
    append(&argument, 4);
}

void bv_integer(long long value) {
    if (value == (int)value) return code_with('J', value);
    append("\x8a\x08", 2);
    append(&value, 8);
}

void bv_text(const char *letters, bv_size length) {
    code_with('T', length);
    append(letters, length);
}

void bv_omitted(void) { append("NQ", 2); }

void bv_unknown(const void *at, bv_size size) { bv_omitted(); }

void bv_bool(const void *at, bv_size size) { bv_code(BV_TRUE + !*(const char *)at); }

static int is_letter(const void *at) { return *(const signed char *)at >= ' ' || *(const char *)at == '\n'; }

void bv_char(const void *at, bv_size size) {
    if (is_letter(at)) bv_text((const char *)at, 1);
    else bv_signed(at, 1);
}

void bv_signed(const void *at, bv_size size) {
    bv_code(0x8a);
    bv_code(size);
    append(at, size);
}

void bv_unsigned(const void *at, bv_size size) {
    bv_code(0x8a);
    bv_code(size + 1);
    append(at, size);
    bv_code(0);
}

void bv_real(const void *at, bv_size size) {
    double value = size == 4 ? *(const float *)at : size == 8 ? *(const double *)at : *(const long double *)at;
    bv_code('G');
    for (int byte = 7; byte >= 0; byte--) append((char *)&value + byte, 1);
}

void bv_pointer(const void *at, bv_size size) {
    if (!*(void *const *)at) return bv_code(BV_NONE);
    bv_unsigned(at, size);
    bv_code(BV_CONVERT);
}

void bv_begin_struct(const char *names) {
    bv_code(BV_MARK);
    bv_text(names, strlen(names));
}

void bv_end_struct(void) { append("tQ", 2); }

/* Begin a collection, and return how many of its members there is room for. */
bv_size bv_begin_members(bv_size count) {
    bv_code(BV_MARK);
    if ((long long)count > room) {
        bv_omitted();
        count = room > ROOM_IN_A_VARIABLE ? 0 : room;
    }
    room -= count;
    return count;
}

static void write_array(const char *at, bv_writer *write, int rank, const bv_size *sizes) {
    if (!rank) return write(at, sizes[0]);
    bv_size size = sizes[1], count = size ? sizes[0] / size : 0;
    if (is_copying) { /* its length, and its members up to the first of those that repeat to its end */
        bv_code(BV_MARK);
        bv_integer(count);
        costs[last_loop] += sizes[0] / 256;
        while (count > 1 && !memcmp(at + (count - 2) * size, at + (count - 1) * size, size)) count--;
    } else if (rank == 1 && write == bv_char && count && is_letter(at)) {
        return bv_text(at, strnlen(at, count));
    } else {
        if (room == ROOM_IN_A_CELL && sizes[0] > 4 * ROOM_IN_A_CELL) room = 0;
        count = bv_begin_members(count);
    }
    for (bv_size index = 0; index < count; index++) write_array(at + index * size, write, rank - 1, sizes + 1);
    append("tQ", is_copying ? 2 : 1);
}

void bv_write(struct bv_shape value) { write_array((const char *)value.at, value.write, value.rank, value.sizes); }

void bv_begin(enum bv_event event, int probe, int scope) {
    room = event != BV_CHANGE ? ROOM_FOR_ALL : steps < BV_STEPS_WITH_CONTENTS ? ROOM_IN_A_VARIABLE : 0;
    bv_code(BV_MARK);
    bv_code('K');
    bv_code(event);
    bv_integer(probe);
    bv_integer(scope);
}

void bv_end(void) {
    append("tt.(", ++events % EVENTS_IN_A_PICKLE ? 1 : 4);
    header->length = cursor - (char *)header;
}

int bv_enter(void) {
    static int calls;
    return ++calls;
}

void bv_leave(int *scope) {
    bv_begin(BV_RETURN, 0, *scope);
    bv_end();
}

void bv_step(int probe, int scope) {
    if (++steps > BV_STEPS) bv_stop(BV_LIMIT);
    bv_begin(BV_STEP, probe, scope);
    bv_end();
}

void bv_loop(int probe) {
    if (costs[probe] > FREE_FOR_A_LOOP + 4 * steps) return;
    epoch++;
    last_loop = probe;
}

/* Mark the output with the number of events so far, which tells the step that printed it. */
void bv_printed(void) {
    fflush(stdout);
    fprintf(output, "\x1e%ld\x1e", (long)events);
    fflush(output);
}

void *bv_new(int probe, int scope, const void *address) {
    bv_begin(BV_NEW, probe, scope);
    bv_integer(-(long long)(bv_size)address); /* a new object, even at an old address */
    bv_code(BV_CONVERT);
    bv_end();
    return (void *)address;
}

void bv_declare(struct bv_shape array) {
    declared[(bv_size)array.at % SLOTS] = array;
    copied[(bv_size)array.at % SLOTS].epoch = 0;
}

/* The copy is a pickle inside the pickle, so that only those that are needed are read. */
static void copy_table(int probe, int scope, struct bv_shape table) {
    bv_begin(BV_COPY, probe, scope);
    bv_integer((bv_size)table.at);
    code_with('B', 0);
    char *start = cursor;
    is_copying = 1;
    bv_write(table);
    is_copying = 0;
    bv_code('.');
    int length = cursor - start;
    memcpy(start - 4, &length, 4);
    costs[last_loop] += length + 200;
    bv_end();
}

void bv_table(int probe, int scope, struct bv_shape table) {
    bv_size slot = (bv_size)table.at % SLOTS;
    if (!table.write && table.at && declared[slot].at == table.at) table = declared[slot];
    sites[probe].table = table;
    if (sites[probe].epoch != epoch) sites[probe].copies = 0;
    sites[probe].epoch = epoch;
    int is_copied = copied[slot].at == table.at && copied[slot].epoch == epoch;
    if (!table.write || is_copied || sites[probe].copies >= MOST_COPIES_AT_A_PROBE) return;
    if (costs[last_loop] > 2 * FREE_FOR_A_LOOP + 4 * steps && copied[slot].at == table.at) return;
    sites[probe].copies++;
    copied[slot].at = table.at;
    copied[slot].epoch = epoch;
    copy_table(probe, scope, table);
}

/* Log an index that is outside its array. A negative `length` is looked up in the shape of the table. */
void bv_check(int probe, int scope, int position, long long index, long long length) {
    const struct bv_shape *table = &sites[probe].table;
    if (length < 0 && position < table->rank && table->sizes[position + 1])
        length = table->sizes[position] / table->sizes[position + 1];
    if (length < 0 || (0 <= index && index < length)) return;
    bv_begin(BV_OUTSIDE, probe, scope);
    bv_integer(position);
    bv_integer(index);
    bv_integer(length);
    bv_end();
}

/* A key waits in the pickle's memo until its cell has been read or written. */
void bv_begin_key(void) { room = ROOM_FOR_ALL; }

void bv_end_key(int probe, int position) {
    code_with('r', probe * MOST_KEYS + position);
    bv_code('0');
}

void bv_begin_cell(int probe, int scope, int keys) {
    bv_begin(BV_CELL, probe, scope);
    bv_integer((bv_size)sites[probe].table.at);
    bv_code(BV_MARK);
    for (int position = 0; position < keys; position++) code_with('j', probe * MOST_KEYS + position);
    bv_code(BV_TUPLE);
    room = ROOM_IN_A_CELL;
}
