/* The probes for C. Each evaluates the program's expression once, and has its value.
 * BV_STRUCTS, which comes from the program, gives the writer of each of its structs. */
#include "bfsviz_runtime.h"

#define BV_IS_ARRAY(x) (!__builtin_types_compatible_p(__typeof__(x), __typeof__(((void)0, x))))
#define BV_IS_POINTER(x) (__builtin_classify_type(x) == 5 && !BV_IS_ARRAY(x))
#define BV_FIRST(p) __builtin_choose_expr(BV_IS_ARRAY(*p), *p, p)

#define BV_TYPE(type, writer) type *: writer, const type *: writer,
#define BV_WRITER(p) _Generic(p, \
    BV_TYPE(_Bool, bv_bool) BV_TYPE(char, bv_char) BV_TYPE(unsigned char, bv_unsigned) \
    BV_TYPE(unsigned short, bv_unsigned) BV_TYPE(unsigned, bv_unsigned) BV_TYPE(unsigned long, bv_unsigned) \
    BV_TYPE(unsigned long long, bv_unsigned) BV_STRUCTS \
    default: BV_IS_POINTER(*p) ? bv_pointer \
        : __builtin_classify_type(*p) == 8 ? bv_real \
        : __builtin_classify_type(*p) < 5 ? bv_signed : bv_unknown)

#define BV_SHAPE(x) ({ \
    __auto_type bv_0 = &(x); \
    __auto_type bv_1 = BV_FIRST(bv_0); \
    __auto_type bv_2 = BV_FIRST(bv_1); \
    __auto_type bv_3 = BV_FIRST(bv_2); \
    __auto_type bv_4 = BV_FIRST(bv_3); \
    int bv_rank = BV_IS_ARRAY(*bv_0) + BV_IS_ARRAY(*bv_1) + BV_IS_ARRAY(*bv_2) + BV_IS_ARRAY(*bv_3); \
    (struct bv_shape){(const void *)bv_0, BV_WRITER(bv_4), bv_rank, \
                      {sizeof *bv_0, sizeof *bv_1, sizeof *bv_2, sizeof *bv_3, sizeof *bv_4}}; })

#define BV_WRITE(x) bv_write(BV_SHAPE(x))
#define BV_AT_START(name, probes) __attribute__((constructor)) static void name(void) { probes; }
#define BV_DECLARE(array, ...) bv_declare(BV_SHAPE(array))
#define BV_TABLE(probe, x) \
    bv_table(probe, bv_scope, BV_IS_ARRAY(x) ? BV_SHAPE(x) : (struct bv_shape){(const void *)(x)})

#define BV_KEY(probe, position, row, key) ({ \
    __auto_type bv_key = ((void)0, key); \
    bv_check(probe, bv_scope, position, (long long)bv_key, -1); \
    bv_begin_key(), BV_WRITE(bv_key), bv_end_key(probe, position); \
    bv_key; })

#define BV_UNLOGGED(table, cell) (*(table, &cell))

#define BV_READ(probe, keys, table, cell) (*({ \
    __auto_type bv_cell = (table, &cell); \
    bv_begin_cell(probe, bv_scope, keys), BV_WRITE(*bv_cell), bv_end(); \
    bv_cell; }))

#define BV_LOGGED(begin, expression) ({ \
    __auto_type bv_value = expression; \
    begin, BV_WRITE(bv_value), bv_end(); \
    bv_value; })

#define BV_WRITTEN(probe, keys, table, write) BV_LOGGED(bv_begin_cell(probe, bv_scope, keys), (table, write))
#define BV_ASSIGNED(probe, write) BV_LOGGED(bv_begin(BV_CHANGE, probe, bv_scope), write)
