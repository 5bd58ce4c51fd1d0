// Plays Mastermind and Bulls and Cows: always the first code that could be right.
//
// Try it:  cc -O2 -o bot examples/players/bot.c && pegboard match mastermind --player ./bot

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char line[4096], alphabet[21], code[13];
static int pegs, repeats, scores;
static struct { char guess[13]; int black, white; } score[1000];

// The referee's lines are compact and simple, so a search can stand in for a JSON library.
static const char *after(const char *key) {
    const char *found = strstr(line, key);
    return found ? found + strlen(key) : NULL;
}

// Would `code`, as the secret, have given every score so far?
static int fits(void) {
    for (int row = 0; row < scores; row++) {
        int in_place = 0, shared = 0, spare[128] = {0};
        for (int peg = 0; peg < pegs; peg++) spare[(int)code[peg]]++;
        for (int peg = 0; peg < pegs; peg++) {
            in_place += score[row].guess[peg] == code[peg];
            shared += spare[(int)score[row].guess[peg]]-- > 0;
        }
        if (in_place != score[row].black || shared - in_place != score[row].white) return 0;
    }
    return 1;
}

// Fills `code` from this peg on with the first ending that fits.
static int search(int peg) {
    code[peg] = '\0';
    if (peg == pegs) return fits();
    for (const char *symbol = alphabet; *symbol; symbol++) {
        if (!repeats && memchr(code, *symbol, peg)) continue;
        code[peg] = *symbol;
        if (search(peg + 1)) return 1;
    }
    return 0;
}

int main(void) {
    while (fgets(line, sizeof line, stdin)) {
        if (after("\"type\":\"new-game\"")) {
            pegs = atoi(after("\"pegs\":"));
            repeats = after("\"repeats\":true") != NULL;
            sscanf(after("\"alphabet\":\""), "%20[^\"]", alphabet);
            scores = 0;
        } else if (after("\"type\":\"score\"")) {
            strcpy(score[scores].guess, code);
            score[scores].black = atoi(after("\"black\":"));
            score[scores++].white = atoi(after("\"white\":"));
        }
        if (after("\"id\":") && search(0)) {
            printf("{\"type\":\"guess\",\"code\":\"%s\",\"id\":%ld}\n", code, atol(after("\"id\":")));
            fflush(stdout);
        }
    }
}
