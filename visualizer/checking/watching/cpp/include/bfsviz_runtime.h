/* What the probes call. It includes no header, since that could clash with a global such as `map`. */
#ifdef __cplusplus
extern "C" {
#endif

typedef __SIZE_TYPE__ bv_size;
typedef void bv_writer(const void *at, bv_size size);

/* A value, or an array of them with `rank` indexes. With no writer, only its address is known. */
struct bv_shape {
    const void *at;
    bv_writer *write;
    int rank;
    bv_size sizes[5]; /* of the whole, of a row, and so on down to one value */
};

/* These have the same numbers in log.py. */
enum bv_event {
    BV_STEP, BV_CHANGE, BV_CELL, BV_PUT, BV_PEEK, BV_TAKE, BV_NEW, BV_OBJECT, BV_COPY, BV_OUTSIDE, BV_RETURN
};
enum bv_ending { BV_LIMIT = 1, BV_MEMORY, BV_NO_INPUT, BV_EMPTY_QUEUE, BV_ABORTED };

/* The opcodes of Python's pickle format. */
enum bv_opcode {
    BV_MARK = '(', BV_TUPLE = 't', BV_DICT = 'd', BV_SET = 0x91, BV_TRUE = 0x88, BV_NONE = 'N',
    BV_CONVERT = 'Q' /* log.py makes a pointer, a struct or an array of the last value */
};

enum { bv_scope = 0 }; /* outside every function. Each function has its own */
extern int bv_truth;   /* holds the value of a condition while the probes after it run */

#define BV_ENTER int bv_scope __attribute__((cleanup(bv_leave))) = bv_enter()
int bv_enter(void);
void bv_leave(int *scope);
void bv_step(int probe, int scope);
void bv_loop(int probe);
void bv_printed(void);
void bv_stop(enum bv_ending ending);
void *bv_new(int probe, int scope, const void *address);

void bv_declare(struct bv_shape array);
void bv_table(int probe, int scope, struct bv_shape table);
void bv_check(int probe, int scope, int position, long long index, long long length);
void bv_begin_key(void);
void bv_end_key(int probe, int position);
void bv_begin_cell(int probe, int scope, int keys);
void bv_begin(enum bv_event event, int probe, int scope);
void bv_end(void);

void bv_code(int opcode);
void bv_integer(long long value);
void bv_text(const char *letters, bv_size length);
void bv_omitted(void);
bv_size bv_begin_members(bv_size count);
void bv_begin_struct(const char *names);
void bv_end_struct(void);
void bv_write(struct bv_shape value);
bv_writer bv_bool, bv_char, bv_signed, bv_unsigned, bv_real, bv_pointer, bv_unknown;

#ifdef __cplusplus
}
#endif
