// The probes for C++. Each evaluates the program's expression once, and has its value.
// No header is included, so the library's types are told apart by what they can do.
#pragma GCC system_header
#include "bfsviz_runtime.h"
#if !defined(__clang__) && __GNUC__ < 7
#error This needs GCC 7 or later.
#endif

namespace bv {

template <class T> T& any();
template <int> void get();  // lets `get<0>(tuple)` be found in std
void accept_bool(bool);

#define BV_TRAIT(name, ...) \
    template <class T> constexpr auto name(int) -> decltype((void)(__VA_ARGS__), true) { return true; } \
    template <class T> constexpr bool name(...) { return false; }
BV_TRAIT(is_struct, any<T>().bv_write())
BV_TRAIT(is_string, any<T>().substr().data()[0] == 'a')
BV_TRAIT(is_collection, any<typename T::value_type>(), any<T>().begin(), any<T>().size())
BV_TRAIT(is_adaptor, any<typename T::container_type>())
BV_TRAIT(is_sorted, any<typename T::value_compare>())
BV_TRAIT(is_keyed, any<typename T::key_type>())
BV_TRAIT(is_map, any<typename T::mapped_type>())
BV_TRAIT(is_pair, any<typename T::first_type>())
BV_TRAIT(is_tuple, get<0>(any<T>()))
BV_TRAIT(is_bitset, any<T>().test(0), any<T>().to_ulong())
BV_TRAIT(is_smart_pointer, any<typename T::element_type>(), any<T>().get())
BV_TRAIT(is_truth, accept_bool(any<T>()))
BV_TRAIT(is_number, static_cast<T>(0) + 0 == 0, static_cast<long long>(any<T>()))
BV_TRAIT(has_top, any<T>().top())

// Returns the container inside a queue or a stack.
template <class T> auto& inside(const T& container) {
    if constexpr (is_adaptor<T>(0)) {
        struct Opened : T { using T::c; };
        return container.*&Opened::c;
    } else return container;
}

inline void write(bool value) { bv_bool(&value, 1); }
inline void write(char value) { bv_char(&value, 1); }
inline void write(float value) { bv_real(&value, sizeof value); }
inline void write(double value) { bv_real(&value, sizeof value); }
template <class T> void write(T* const& pointer) { bv_pointer(&pointer, sizeof pointer); }
template <class T> void write(const T& value);
template <class T> void write_at(const void* at, bv_size) { write(*static_cast<const T*>(at)); }
template <class T> bv_writer* writer_of(const T*) { return write_at<T>; }
inline bv_writer* writer_of(const char*) { return bv_char; }

template <class T> bv_shape shape_of(const T& value) { return {(void*)&value, writer_of(&value), 0, {sizeof value}}; }
template <class T, bv_size N> bv_shape shape_of(const T (&array)[N]) {
    bv_shape row = shape_of(array[0]);
    if (row.rank == 4) return {array, writer_of(array), 1, {sizeof array, sizeof array[0]}};
    return {array, row.write, row.rank + 1, {sizeof array, row.sizes[0], row.sizes[1], row.sizes[2], row.sizes[3]}};
}

template <class T, bv_size N> void write(const T (&array)[N]) { bv_write(shape_of(array)); }
inline void write(const volatile void*, ...) { bv_omitted(); }  // an array whose length is a variable

template <class... Parts> void write_tuple(const Parts&... parts) {
    bv_code(BV_MARK), (write(parts), ...), bv_code(BV_TUPLE);
}

template <int N, template <class...> class Tuple, class... Parts> void write_parts(const Tuple<Parts...>& tuple) {
    if constexpr (N < sizeof...(Parts)) write(get<N>(tuple)), write_parts<N + 1>(tuple);
}

template <class T> void write_members(const T& collection) {
    bv_size left = bv_begin_members(collection.size());
    bool is_whole = left == collection.size();
    for (auto member = collection.begin(); left--; ++member) {
        if constexpr (is_map<T>(0)) is_whole ? (write(member->first), write(member->second)) : write(*member);
        else write(*member);
    }
    bv_code(!is_whole || !is_keyed<T>(0) ? BV_TUPLE : is_map<T>(0) ? BV_DICT : BV_SET);
}

template <class T> void write(const T& value) {
    if constexpr (__is_enum(T) || (!__is_class(T) && is_number<T>(0))) {
        (T(-1) < T(0) ? bv_signed : bv_unsigned)((const void*)&value, sizeof value);
    } else if constexpr (is_struct<T>(0)) value.bv_write();
    else if constexpr (is_string<T>(0)) bv_text((const char*)value.data(), value.size());
    else if constexpr (is_adaptor<T>(0)) write(inside(value));
    else if constexpr (is_collection<T>(0)) write_members(value);
    else if constexpr (is_pair<T>(0)) write_tuple(value.first, value.second);
    else if constexpr (is_tuple<T>(0)) bv_code(BV_MARK), write_parts<0>(value), bv_code(BV_TUPLE);
    else if constexpr (is_smart_pointer<T>(0)) write(value.get());
    else if constexpr (is_bitset<T>(0)) {
        for (bv_size bit = 0, count = bv_begin_members(value.size()); bit < count; bit++) write(value.test(bit));
        bv_code(BV_TUPLE);
    } else if constexpr (__is_class(T) && is_truth<T>(0) && !__is_empty(T)) write(bool(value));  // in vector<bool>
    else bv_omitted();
}

// Logs the fields of the struct that a pointer points to.
template <class T> void describe(int, int, const T&) {}
template <class T> void describe(int probe, int scope, T* const& pointer) {
    if constexpr (is_struct<T>(0))
        if (pointer) bv_begin(BV_OBJECT, probe, scope), write(pointer), write(*pointer), bv_end();
}

template <class T> T* made(int probe, int scope, T* pointer) {
    bv_new(probe, scope, pointer);
    describe(probe, scope, pointer);
    return pointer;
}

template <class T> bv_shape table_of(const T& table) { return shape_of(table); }
template <class T> bv_shape table_of(T* const& table) { return {table}; }
inline bv_shape table_of(const volatile void* table, ...) { return {(const void*)table}; }

template <class T> long long length_of(const T& row) {
    if constexpr (is_collection<T>(0) && !is_keyed<T>(0)) return row.size() + is_string<T>(0);
    else return -1;
}
inline long long length_of(const volatile void*, ...) { return -1; }

template <class T> T key(int probe, int scope, int position, long long length, T key) {
    if constexpr (!__is_class(T) && is_number<T>(0)) bv_check(probe, scope, position, (long long)key, length);
    bv_begin_key(), write(key), bv_end_key(probe, position);
    return key;
}

template <class Map> auto braced_key(int probe, int position, const Map&, typename Map::key_type value) {
    return key(probe, 0, position, -1, value);
}

template <class T> T cell(int probe, int scope, int keys, T&& value) {
    bv_begin_cell(probe, scope, keys), write(value), bv_end();
    return static_cast<T&&>(value);
}

template <class T> T assigned(int probe, int scope, T&& value) {
    bv_begin(BV_CHANGE, probe, scope), write(value), bv_end();
    return static_cast<T&&>(value);
}

template <class C, class... Parts> void log_item(bv_event event, int probe, int scope, C& from, const Parts&... item) {
    if constexpr (is_collection<C>(0) || is_adaptor<C>(0)) {
        bv_begin(event, probe, scope), bv_integer((bv_size)&from), bv_integer(from.size());
        if constexpr (sizeof...(item) == 1) write(item...);
        else write_tuple(item...);
        bv_end();
    }
}

// Stands in for a queue, a stack, a deque, a list or a vector during one call of a method.
template <class C> struct Sequence {
    using Value = typename C::value_type;
    int probe, scope;
    C& all;

    void log(bv_event event, bool is_at_back) {
        auto& members = inside(all);
        if (members.empty()) bv_stop(BV_EMPTY_QUEUE);
        const auto& item = is_at_back ? members.back() : members.front();
        describe(probe, scope, item);
        log_item(event, probe, scope, all, item);
    }
#define BV_PUTS(push, emplace, is_at_back) \
    void push(Value value) { all.push(static_cast<Value&&>(value)), log(BV_PUT, is_at_back); } \
    template <class... A> decltype(auto) emplace(A&&... parts) { \
        struct Afterwards { Sequence* self; ~Afterwards() { self->log(BV_PUT, is_at_back); } } logs{this}; \
        return all.emplace(static_cast<A&&>(parts)...); \
    }
    BV_PUTS(push, emplace, true)
    BV_PUTS(push_back, emplace_back, true)
    BV_PUTS(push_front, emplace_front, false)
    decltype(auto) front() { return log(BV_PEEK, false), all.front(); }
    decltype(auto) back() { return log(BV_PEEK, true), all.back(); }
    decltype(auto) top() { return log(BV_PEEK, true), all.top(); }
    void pop() { log(BV_TAKE, has_top<C>(0)), all.pop(); }
    void pop_front() { log(BV_TAKE, false), all.pop_front(); }
    void pop_back() { log(BV_TAKE, true), all.pop_back(); }
    template <class Position> auto erase(Position position) {
        if (position == all.begin()) log(BV_TAKE, false);
        return all.erase(position);
    }
};

// Stands in for a set or a map during one call of a method.
template <class C> struct Keyed {
    using Key = typename C::key_type;
    using Value = typename C::value_type;
    int probe, scope;
    C& all;

    template <class T> void log(const Key& at, const T& value) {
        bv_table(probe, scope, shape_of(all));
        key(probe, scope, 0, -1, at);
        cell(probe, scope, 1, value);
    }
    auto count(const Key& at) { return find(at), all.count(at); }
    bool contains(const Key& at) { return find(at) != all.end(); }
    auto find(const Key& at) {
        auto found = all.find(at);
        return log(at, found != all.end()), found;
    }
    auto insert(Value value) {
        if constexpr (!is_map<C>(0)) log(value, true);
        else if (!all.count(value.first)) log(value.first, value.second);
        return all.insert(static_cast<Value&&>(value));
    }
    template <class... A> auto emplace(A&&... parts) { return insert(Value(static_cast<A&&>(parts)...)); }
    auto erase(const Key& at) { return log(at, false), all.erase(at); }
    auto erase(typename C::const_iterator position) { return all.erase(position); }
};

// Any other object, such as a priority queue or one of the program's own, is called as it is.
template <class C> C&& watched(int, int, C&& object, ...) { return static_cast<C&&>(object); }
template <class C> decltype(auto) watched(int probe, int scope, C& object, int) {
    if constexpr (is_struct<C>(0) || is_string<C>(0)) return object;
    else if constexpr (is_keyed<C>(0)) return Keyed<C>{probe, scope, object};
    else if constexpr (is_collection<C>(0) || (is_adaptor<C>(0) && !is_sorted<C>(0))) return Sequence<C>{probe, scope, object};
    else return object;
}

}  // namespace bv

#define BV_WRITE(x) bv::write(x)
#define BV_AT_START(name, probes) static int name = (probes, 0);
#define BV_DECLARE(array, first, rank, ...) bv_declare({array, bv::writer_of(&first), rank, {__VA_ARGS__}})
#define BV_TABLE(probe, x) bv_table(probe, bv_scope, bv::table_of(x))
#define BV_KEY(probe, position, row, value) bv::key(probe, bv_scope, position, bv::length_of(row), value)
#define BV_UNLOGGED(table, cell) (table, cell)
#define BV_READ(probe, keys, table, value) bv::cell(probe, bv_scope, keys, (table, value))
#define BV_WRITTEN BV_READ
#define BV_ASSIGNED(probe, write) bv::assigned(probe, bv_scope, write)
