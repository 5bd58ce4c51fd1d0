// A bot that takes no time to think: it always guesses 1111.
// With an argument it only echoes its input, which is the bare cost of the pipes.

#include <string.h>
#include <unistd.h>

int main(int arguments, char **argument) {
    (void)argument;
    static char input[65536], answer[64] = "{\"type\":\"guess\",\"code\":\"1111\",\"id\":";
    const size_t start = strlen(answer);
    // The referee writes each question in one piece, with the id last.
    for (ssize_t length; (length = read(0, input, sizeof input)) > 0;) {
        if (arguments > 1) {
            if (write(1, input, length) < 0) return 1;
            continue;
        }
        char *id = input + length;
        while (id > input && id[-1] != ':') id--;
        if (id - input < 5 || memcmp(id - 5, "\"id\":", 5) != 0) continue;
        size_t rest = input + length - id;
        memcpy(answer + start, id, rest);
        if (write(1, answer, start + rest) < 0) return 1;
    }
}
