// Included ahead of a student's program. It puts a subclass that reports in the place of std::queue.
// It includes nothing but <queue>, since more names would clash with the program's own, such as `map`.
#include <queue>

namespace bfsviz {

// These are in report.cpp.
void begin(char event, long queue, long entry, int line);
void sign(char character);
void number(long long value);
void real(double value);
void text(const char* characters, unsigned long length);
void end();
long next_number();

// Not an int, so that it is never taken for one more argument.
struct caller {
    int line;
};

// An item is written as JSON by the overload with the highest rank that suits its type.
template <int N> struct rank : rank<N - 1> {};
template <> struct rank<0> {};
template <bool Condition> using when = typename std::enable_if<Condition>::type;
template <class T> void write(const T& item);

template <class... Parts> void write_all(const Parts&... parts) {
    char separator = '[';
    int each[] = {(sign(separator), separator = ',', write(parts), 0)...};
    (void)each;
    sign(']');
}

template <class T> when<std::is_same<T, char>::value> write(const T& item, rank<9>) { text(&item, 1); }

template <class T> when<std::is_floating_point<T>::value> write(const T& item, rank<8>) { real(item); }

template <class T> when<std::is_integral<T>::value || std::is_enum<T>::value> write(const T& item, rank<8>) {
    number(static_cast<long long>(item));
}

template <class T> auto write(const T& item, rank<7>) -> when<sizeof(*item.c_str()) == 1> {
    text(item.c_str(), item.size());
}

template <class T, std::size_t... Index> void write_tuple(const T& item, std::index_sequence<Index...>) {
    using std::get;
    write_all(get<Index>(item)...);
}

template <class T> auto write(const T& item, rank<6>) -> decltype(void(item.begin() != item.end())) {
    sign('[');
    bool is_first = true;
    for (const auto& part : item) {
        if (!is_first) sign(',');
        is_first = false;
        write(part);
    }
    sign(']');
}

template <class T> when<(std::tuple_size<T>::value > 0)> write(const T& item, rank<5>) {
    write_tuple(item, std::make_index_sequence<std::tuple_size<T>::value>());
}

// A pointer is its address, with a name for what it points to if that has one of the usual fields.
#define BFSVIZ_NAMED_BY(field, order) \
    template <class T> auto name(const T* thing, rank<order>) -> when<!std::is_pointer<decltype(thing->field)>::value> { \
        write(thing->field); \
    }
BFSVIZ_NAMED_BY(name, 7)
BFSVIZ_NAMED_BY(val, 6)
BFSVIZ_NAMED_BY(data, 5)
BFSVIZ_NAMED_BY(value, 4)
BFSVIZ_NAMED_BY(key, 3)
BFSVIZ_NAMED_BY(id, 2)
BFSVIZ_NAMED_BY(info, 1)
inline void name(const void*, rank<0>) { text("", 0); }

template <class T> when<std::is_pointer<T>::value> write(const T& item, rank<5>) {
    sign('{');
    text("at", 2);
    sign(':');
    number(reinterpret_cast<long long>(item));
    if (item) {
        sign(',');
        text("name", 4);
        sign(':');
        name(item, rank<7>());
    }
    sign('}');
}

#if __cplusplus >= 201703L && !defined(BFSVIZ_NO_FIELDS)
// A plain struct has as many fields as it can be given initialisers.
struct anything {
    template <class T> operator T() const;
};
#define BFSVIZ_FIELDS(count, ...) \
    template <class T> auto write_fields(const T& item, rank<count>) \
        -> decltype(void(initialise<T>(std::make_index_sequence<count>()))) { \
        const auto& [__VA_ARGS__] = item; \
        write_all(__VA_ARGS__); \
    }
template <class T, std::size_t... Index>
auto initialise(std::index_sequence<Index...>) -> decltype(T{(void(Index), anything())...});
BFSVIZ_FIELDS(1, a)
BFSVIZ_FIELDS(2, a, b)
BFSVIZ_FIELDS(3, a, b, c)
BFSVIZ_FIELDS(4, a, b, c, d)
BFSVIZ_FIELDS(5, a, b, c, d, e)
BFSVIZ_FIELDS(6, a, b, c, d, e, f)
BFSVIZ_FIELDS(7, a, b, c, d, e, f, g)
BFSVIZ_FIELDS(8, a, b, c, d, e, f, g, h)

template <class T>
when<std::is_aggregate<T>::value && std::is_class<T>::value &&
     !(std::has_unique_object_representations<T>::value && alignof(T) == alignof(int))>
write(const T& item, rank<4>) {
    write_fields(item, rank<8>());
}
#endif

// Any other struct that is only numbers is read as ints.
template <class T>
when<std::is_trivially_copy_constructible<T>::value && sizeof(T) % sizeof(int) == 0> write(const T& item, rank<3>) {
    T copy(item);
#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ >= 11 && !defined(BFSVIZ_NO_FIELDS)
    __builtin_clear_padding(&copy);
#endif
    int words[sizeof(T) / sizeof(int)];
    __builtin_memcpy(words, static_cast<const void*>(&copy), sizeof(T));
    char separator = '[';
    for (int word : words) {
        sign(separator);
        separator = ',';
        number(word);
    }
    sign(']');
}

// What cannot be read is told apart by a number.
template <class T> void write(const T&, rank<0>) {
    sign('{');
    text("at", 2);
    sign(':');
    number(next_number());
    sign('}');
}

template <class T> void write(const T& item) { write(item, rank<9>()); }

}  // namespace bfsviz

namespace std {

#define BFSVIZ_LINE int line = __builtin_LINE()

template <class T, class Container = deque<T>> class bfsviz_queue : public queue<T, Container> {
    using base = queue<T, Container>;
    deque<long> entries;  // a number for each item, which stays with it when the queue is copied
    long number = bfsviz::next_number();

    void report(char event, int line) const {
        bfsviz::begin(event, number, entries.empty() ? 0 : entries.front(), line);
        bfsviz::end();
    }

    void report_put(const T& item, int line) {
        entries.push_back(bfsviz::next_number());
        bfsviz::begin('P', number, entries.back(), line);
        bfsviz::write(item);
        bfsviz::end();
    }

public:
    bfsviz_queue() {}
    explicit bfsviz_queue(const Container& items, BFSVIZ_LINE) : base(items) {
        for (const T& item : items) report_put(item, line);
    }
    bfsviz_queue(const bfsviz_queue&) = default;
    bfsviz_queue(bfsviz_queue&&) = default;
    bfsviz_queue& operator=(const bfsviz_queue&) = default;
    bfsviz_queue& operator=(bfsviz_queue&&) = default;
    ~bfsviz_queue() { report('D', 0); }

    void push(const T& item, BFSVIZ_LINE) {
        base::push(item);
        report_put(base::back(), line);
    }
    void push(T&& item, BFSVIZ_LINE) {
        base::push(std::move(item));
        report_put(base::back(), line);
    }
    // A default argument cannot follow a pack, so each number of arguments has its own `emplace`.
    template <class A>
    void emplace(A a, bfsviz::caller at = {__builtin_LINE()}) {
        push(T(std::move(a)), at.line);
    }
    template <class A, class B>
    void emplace(A a, B b, bfsviz::caller at = {__builtin_LINE()}) {
        push(T(a, b), at.line);
    }
    template <class A, class B, class C>
    void emplace(A a, B b, C c, bfsviz::caller at = {__builtin_LINE()}) {
        push(T(a, b, c), at.line);
    }
    template <class A, class B, class C, class D>
    void emplace(A a, B b, C c, D d, bfsviz::caller at = {__builtin_LINE()}) {
        push(T(a, b, c, d), at.line);
    }
    template <class A, class B, class C, class D, class E>
    void emplace(A a, B b, C c, D d, E e, bfsviz::caller at = {__builtin_LINE()}) {
        push(T(a, b, c, d, e), at.line);
    }
    template <class A, class B, class C, class D, class E, class F>
    void emplace(A a, B b, C c, D d, E e, F f, bfsviz::caller at = {__builtin_LINE()}) {
        push(T(a, b, c, d, e, f), at.line);
    }
    T& front(BFSVIZ_LINE) {
        report(base::empty() ? 'X' : 'F', line);
        return base::front();
    }
    const T& front(BFSVIZ_LINE) const { return base::front(); }
    void pop(BFSVIZ_LINE) {
        report(base::empty() ? 'X' : 'T', line);
        base::pop();
        entries.pop_front();
    }
    bool empty(BFSVIZ_LINE) const { return size(line) == 0; }
    typename base::size_type size(BFSVIZ_LINE) const {
        if (base::empty()) report('E', line);
        return base::size();
    }
    void swap(bfsviz_queue& other) {
        base::swap(other);
        entries.swap(other.entries);
    }
};

}  // namespace std

#define queue bfsviz_queue
