// Does for a `class Solution` what a judge's site does: supplies names, reads the arguments and prints the result.
// solution.py writes each value as a letter and a number: L and a length, S and a length, N and the number, or X 0.
#pragma GCC system_header
#include <bits/stdc++.h>
using namespace std;

#ifdef BV_WATCHED
#define BV_FIELDS(names, ...) \
    void bv_write() const { bv_begin_struct(names), [](auto&... each) { (bv::write(each), ...); }(__VA_ARGS__), bv_end_struct(); }
#else
#define BV_FIELDS(...)
#endif

#ifndef BV_HAS_TreeNode
struct TreeNode {
    int val;
    TreeNode *left, *right;
    TreeNode(int val = 0, TreeNode* left = nullptr, TreeNode* right = nullptr) : val(val), left(left), right(right) {}
    BV_FIELDS("val left right", val, left, right)
};
#endif

// What a site calls Node depends on the problem. BV_LINKS is `neighbors` or `children`.
#if !defined(BV_HAS_Node) && defined(BV_LINKS)
#define BV_QUOTED(...) #__VA_ARGS__
#define BV_NAMES(links) BV_QUOTED(val links)
struct Node {
    int val;
    vector<Node*> BV_LINKS;
    Node(int val = 0, vector<Node*> links = {}) : val(val), BV_LINKS(links) {}
    BV_FIELDS(BV_NAMES(BV_LINKS), val, BV_LINKS)
};
#elif !defined(BV_HAS_Node)
struct Node {
    int val;
    Node *left = nullptr, *right = nullptr, *next = nullptr;
    Node(int val = 0) : val(val) {}
    BV_FIELDS("val left right next", val, left, right, next)
};
#endif

namespace judge {

const int BAD_EXAMPLE = 97;  // an exit status
template <class T> map<long long, T*> nodes_by_value;

inline bool comes(char kind) { return (cin >> ws).peek() == kind; }

template <class T = long long> T next(char kind) {
    T number{};
    if (!comes(kind) || !(cin.ignore() >> number) || cin.get() != ' ') exit(BAD_EXAMPLE);
    return number;
}

template <class T> void read(T& number) { number = next<conditional_t<is_floating_point<T>::value, T, long long>>('N'); }
inline void read(string& text) {
    text.resize(next('S'));
    cin.read(&text[0], text.size());
}
inline void read(char& letter) { letter = next('S') == 1 ? cin.get() : (exit(BAD_EXAMPLE), 0); }
template <class T> void read(T*& root);
template <template <class...> class List, class T, class... Rest> void read(List<T, Rest...>& list) {
    for (long long left = next('L'); left--;) {
        T member{};
        read(member);
        list.insert(list.end(), member);
    }
}

template <class T> T* read_node() {
    if (comes('X')) return next('X'), nullptr;
    long long value = next('N');
    return nodes_by_value<T>[value] = new T(value);
}

// A binary tree in level order, where null stands for a missing child.
template <class T> auto link(vector<T*>& nodes, long long count) -> decltype(void(nodes[0]->left)) {
    for (long long at = -1; at < count - 1; at++) {
        T* node = read_node<T>();
        if (node && at >= 0) (at % 2 ? nodes.at(at / 2)->right : nodes.at(at / 2)->left) = node;
        if (node) nodes.push_back(node);
    }
}

// A tree in level order, where null begins the children of the next node.
template <class T> auto link(vector<T*>& nodes, long long count) -> decltype(void(nodes[0]->children)) {
    for (int parent = -1; count--;) {
        T* node = read_node<T>();
        if (node && parent >= 0) nodes.at(parent)->children.push_back(node);
        node ? nodes.push_back(node) : void(parent++);
    }
}

// The adjacency list of a graph whose vertices are numbered from 1.
template <class T> auto link(vector<T*>& nodes, long long count) -> decltype(void(nodes[0]->neighbors)) {
    for (int number = 1; number <= count; number++) nodes.push_back(new T(number));
    for (T* node : nodes)
        for (long long left = next('L'); left--;) node->neighbors.push_back(nodes.at(next('N') - 1));
}

template <class T> void read(T*& root) try {
    vector<T*> nodes;
    if (comes('N')) nodes.push_back(nodes_by_value<T>.at(next('N')));  // a node of an earlier tree
    else link(nodes, next('L'));
    root = nodes.empty() ? nullptr : nodes[0];
} catch (const out_of_range&) {
    exit(BAD_EXAMPLE);
}

// The result is printed as Python prints it, and a node as its value.
template <class T> void print(const T& number) { cout << number; }
inline void print(bool truth) { cout << (truth ? "True" : "False"); }
inline void print(const string& text) { cout << quoted(text, '\''); }
inline void print(char letter) { print(string(1, letter)); }
template <class T> void print(T* node) { node ? print(node->val) : print("None"); }
inline void print(const char* text) { cout << text; }
template <class T> void print(const vector<T>& list) {
    cout << "[";
    for (size_t at = 0; at < list.size(); at++) cout << (at ? ", " : ""), print(T(list[at]));
    cout << "]";
}

template <class T> void print_result(const T& result) {
    cout << "\x1f";  // parts the result from what the method printed
    print(result);
    cout << endl;
}

// A method that returns nothing has changed its first argument, which is then the result.
template <class... Parameters, class Call, size_t... Index> void run(Call call, index_sequence<Index...>) {
    tuple<decay_t<Parameters>...> arguments;
    (read(get<Index>(arguments)), ...);
    if constexpr (is_void<decltype(call(get<Index>(arguments)...))>::value) {
        call(get<Index>(arguments)...);
        print_result(get<0>(arguments));
    } else print_result(call(get<Index>(arguments)...));
}

template <class... Parameters, class Call> void run(void (*)(Parameters...), Call call) {
    run<Parameters...>(call, index_sequence_for<Parameters...>());
}

}  // namespace judge
