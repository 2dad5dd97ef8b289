// Writes each report into standard output, between two separators, so that it stays in order with what is printed.
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <string>
#include <unistd.h>

namespace bfsviz {

namespace {
const char SEPARATOR = '\x1e';
// A copy, since the program may reopen its standard output.
const int output = dup(1);
long reports = 0;

std::string& report() {
    static std::string* text = new std::string;  // never destroyed, since global queues report at the very end
    return *text;
}

void send() {
    std::cout.flush();
    std::fflush(stdout);
    std::string whole = SEPARATOR + report() + SEPARATOR;
    if (::write(output ? output : 1, whole.data(), whole.size()) < 0) _exit(0);
}

void stop(const char* reason) {
    report() = reason;
    send();
    _exit(0);
}
}  // namespace

void begin(char event, long queue, long entry, int line) {
    if (!BFSVIZ_HAS_INPUT && std::ftell(stdin) <= 0 && (std::cin.eof() || std::feof(stdin))) stop("I 0 0 0 ");
    if ((event == 'P' || event == 'T') && ++reports > BFSVIZ_MOST_STEPS) stop("L 0 0 0 ");
    char head[80];
    std::snprintf(head, sizeof head, "%c %ld %ld %d ", event, queue, entry, line);
    report() = head;
}

void sign(char character) { report() += character; }

void number(long long value) { report() += std::to_string(value); }

void text(const char* characters, unsigned long length) {
    sign('"');
    for (unsigned long i = 0; i < length; i++) {
        char escaped[8] = {characters[i]};
        unsigned char byte = characters[i];
        if (byte < ' ' || byte == '"' || byte == '\\') std::snprintf(escaped, sizeof escaped, "\\u%04x", byte);
        report() += escaped;
    }
    sign('"');
}

void real(double value) {
    std::string digits = std::to_string(value);
    text(digits.data(), digits.size());
}

void end() {
    send();
    if (report()[0] == 'X') _exit(0);
}

long next_number() {
    static long last = 0;
    return ++last;
}

}  // namespace bfsviz
