// Implements lines.h.
#include "lines.h"

#include <string.h>

static bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }

static bool is_printed_pair(const char *pair) {
    for (const char *known = "QuAnErHeInTh"; *known; known += 2) {
        if (pair[0] == known[0] && pair[1] == known[1]) return true;
    }
    return false;
}

// Reads a square board written without breaks, or equal rows separated by slashes. The letters are
// all in lower case, or all capitals except in tiles like Qu. Whatever this accepts,
// boggle/formats/board_text.py must read in the same way.
static bool read_board(const char *text, const char *end, bool q_is_qu, Board *board,
                       Tile tiles[SCORER_SPOTS]) {
    int count = 0, slashes = 0, width = 0;
    bool capitals = false, lower_case = false;
    for (; text < end; text++) {
        if (*text == '/') {
            if (slashes++ == 0) width = count;
            if (count == 0 || count != slashes * width) return false;
            continue;
        }
        Tile tile = {*text, NO_LETTER};
        if (is_capital(*text)) {
            capitals = true;
            tile.first = (char)(*text - 'A' + 'a');
            bool is_pair = text + 1 < end && is_letter(text[1]) && is_printed_pair(text);
            if (is_pair) tile.second = *++text;
        } else if (is_letter(*text)) {
            lower_case = true;
        } else if (*text != HOLE) {
            return false;
        }
        if (q_is_qu && tile.first == 'q') tile.second = 'u';
        if (count == SCORER_SPOTS) return false;
        tiles[count++] = tile;
    }
    if (slashes == 0) {
        while (width * width < count) width++;
    }
    *board = (Board){.height = slashes ? slashes + 1 : width, .width = width, .tiles = tiles};
    return count > 0 && count == board->height * width && !(capitals && lower_case);
}

static char *write_number(char *out, uint64_t number, char after) {
    char digits[20];
    int count = 0;
    do {
        digits[count++] = (char)('0' + number % 10);
    } while (number /= 10);
    while (count) *out++ = digits[--count];
    *out++ = after;
    return out;
}

void score_lines(Scorer *scorer, bool q_is_qu, const char **text, const char *end, char **out,
                 const char *out_end) {
    const char *newline;
    while (out_end - *out >= LONGEST_SCORE_LINE &&
           (newline = memchr(*text, '\n', (size_t)(end - *text)))) {
        Tile tiles[SCORER_SPOTS];
        Board board;
        Tally tally;
        if (!read_board(*text, newline, q_is_qu, &board, tiles)) return;
        if (!scorer_score(scorer, &board, &tally)) return;
        *out = write_number(write_number(*out, tally.points, ' '), tally.words, '\n');
        *text = newline + 1;
    }
}
