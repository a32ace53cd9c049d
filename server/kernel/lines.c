// Implements lines.h.
#include "lines.h"

#include <string.h>

// Reads one character of UTF-8 from a line. Returns NOT_A_CHARACTER if its bytes are malformed.
// The line's newline stops a character that is cut short.
static inline CodePoint read_character(const char **text) {
    enum { NOT_A_CHARACTER = 0x110000 };
    static const CodePoint LEAST[] = {0, 0x80, 0x800, 0x10000};  // By the count of later bytes.
    CodePoint code_point = (uint8_t)*(*text)++;
    if (code_point < 0x80) return code_point;
    if (code_point < 0xc0 || code_point >= 0xf8) return NOT_A_CHARACTER;
    int later_bytes = code_point < 0xe0 ? 1 : code_point < 0xf0 ? 2 : 3;
    code_point &= 0x3fu >> later_bytes;
    for (int i = 0; i < later_bytes; i++) {
        if ((**text & 0xc0) != 0x80) return NOT_A_CHARACTER;
        code_point = code_point << 6 | (CodePoint)(*(*text)++ & 0x3f);
    }
    return code_point < LEAST[later_bytes] ? NOT_A_CHARACTER : code_point;
}

// Reads the small letter that joins a capital in a tile like Qu. Returns NO_LETTER if none is next.
static Letter read_second_letter(const Notation *notation, Letter first, const char **text) {
    const char *after = *text;
    Letter second = alphabet_find(notation->small_letters, read_character(&after));
    if (second == NO_LETTER || !(notation->pairs[first] >> second & 1)) return NO_LETTER;
    *text = after;
    return second;
}

// Reads a square board written without breaks, or equal rows separated by slashes. The letters are
// all in lower case, or all capitals except in tiles like Qu. Whatever this accepts,
// boggle/formats/board_text.py must read in the same way.
static bool read_board(const char *text, const char *end, const Notation *notation, Board *board,
                       Tile tiles[SCORER_SPOTS]) {
    int count = 0, slashes = 0, width = 0;
    bool capitals = false, lower_case = false;
    while (text < end) {
        CodePoint character = read_character(&text);
        if (character == '/') {
            if (slashes++ == 0) width = count;
            if (count == 0 || count != slashes * width) return false;
            continue;
        }
        Tile tile = {alphabet_find(notation->small_letters, character), NO_LETTER};
        if (tile.first != NO_LETTER) {
            lower_case = true;
        } else if (character == '.') {
            tile.first = HOLE;
        } else {
            capitals = true;
            tile.first = alphabet_find(&notation->capitals, character);
            if (tile.first == NO_LETTER) return false;
            tile.second = read_second_letter(notation, tile.first, &text);
        }
        if (tile.first == notation->q && tile.second == NO_LETTER) tile.second = notation->u;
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

void score_lines(Scorer *scorer, const Notation *notation, const char **text, const char *end,
                 char **out, const char *out_end) {
    const char *newline;
    while (out_end - *out >= LONGEST_SCORE_LINE &&
           (newline = memchr(*text, '\n', (size_t)(end - *text)))) {
        Tile tiles[SCORER_SPOTS];
        Board board;
        Tally tally;
        if (!read_board(*text, newline, notation, &board, tiles)) return;
        if (!scorer_score(scorer, &board, &tally)) return;
        *out = write_number(write_number(*out, tally.points, ' '), tally.words, '\n');
        *text = newline + 1;
    }
}
