// A bot that takes no time to think: it always guesses 1111, or drops into the first open column.
// It spaces its JSON as Python does. With an argument it only echoes, which is the bare cost of the pipes.

#include <string.h>
#include <unistd.h>

int main(int arguments, char **argument) {
    (void)argument;
    static char input[65536];
    static char guess[64] = "{\"type\": \"guess\", \"code\": \"1111\", \"id\": ";
    static char move[64] = "{\"column\": 0, \"type\": \"move\", \"id\": ";
    static const char list[] = "\"legal\":[{\"column\":";
    const size_t guess_length = strlen(guess), move_length = strlen(move);
    // The referee writes each question in one piece, with the id last.
    for (ssize_t length; (length = read(0, input, sizeof input - 1)) > 0;) {
        if (arguments > 1) {
            if (write(1, input, length) < 0) return 1;
            continue;
        }
        input[length] = '\0';
        char *id = input + length;
        while (id > input && id[-1] != ':') id--;
        if (id - input < 5 || memcmp(id - 5, "\"id\":", 5) != 0) continue;
        const char *legal = strstr(input, list);
        if (legal) move[strlen("{\"column\": ")] = legal[strlen(list)];
        char *answer = legal ? move : guess;
        size_t start = legal ? move_length : guess_length, rest = input + length - id;
        memcpy(answer + start, id, rest);
        if (write(1, answer, start + rest) < 0) return 1;
    }
}
