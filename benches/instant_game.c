// A game that takes no time to rule, and with the argument "bot" a bot that takes none to move.
// Otherwise the argument is the number of moves in a game. Each move changes a row of the picture.
// Both space their JSON as Python does.

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ROW ", \"........\""

static char output[512];
static size_t length;

static void put(const char *text) {
    size_t size = strlen(text);
    memcpy(output + length, text, size);
    length += size;
}

static void put_turn(int moves) {
    char first_row[] = "\"........\"";
    first_row[1 + moves % 8] = '#';
    put(moves % 2 ? "{\"type\": \"turn\", \"seat\": 1, " : "{\"type\": \"turn\", \"seat\": 0, ");
    put("\"view\": {\"heap\": 7}, \"legal\": [{\"take\": 1}, {\"take\": 2}, {\"take\": 3}], ");
    put("\"text\": \"takes 1\", \"picture\": [");
    put(first_row);
    put(ROW ROW ROW ROW ROW ROW ROW "], ");
}

int main(int arguments, char **argument) {
    static char input[65536];
    if (arguments != 2) return 2;
    int last_move = atoi(argument[1]), moves = 0;
    // The referee writes each question in one piece, with the type first and the id last.
    for (ssize_t size; (size = read(0, input, sizeof input - 1)) > 0;) {
        input[size] = '\0';
        char *id = strrchr(input, ',') + 1;
        if (strncmp(id, "\"id\":", 5) != 0) continue;
        char type = input[strlen("{\"type\":\"")];
        length = 0;
        if (last_move == 0) {
            put("{\"type\": \"move\", \"take\": 1, ");
        } else if (type == 'd') {
            put("{\"type\": \"game\", \"name\": \"instant\", \"seats\": [2], ");
        } else if ((moves = type == 's' ? 0 : moves + 1) == last_move) {
            put("{\"type\": \"over\", \"scores\": [1, 0], ");
        } else {
            put_turn(moves);
        }
        put(id);
        if (write(1, output, length) < 0) return 1;
    }
}
