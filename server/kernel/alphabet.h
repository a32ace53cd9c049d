// The letters of a language. Past the bindings and lines.c, a letter is its number in an alphabet.
#pragma once

#include <stdint.h>

enum {
    MOST_LETTERS = 32,  // A set of letters is one 32-bit word.
    NO_LETTER = UINT8_MAX,
};

typedef uint8_t Letter;
typedef uint32_t CodePoint;

// It must start zeroed.
typedef struct {
    int size;
    CodePoint code_points[MOST_LETTERS];
    // A hash table, by a code point's last byte. A slot holds a letter plus one, or 0 if free.
    uint8_t slots[256];
} Alphabet;

static inline void alphabet_add(Alphabet *alphabet, CodePoint code_point) {
    uint8_t slot = (uint8_t)code_point;
    while (alphabet->slots[slot]) slot++;
    alphabet->code_points[alphabet->size++] = code_point;
    alphabet->slots[slot] = (uint8_t)alphabet->size;
}

// Returns NO_LETTER if the alphabet lacks the character.
static inline Letter alphabet_find(const Alphabet *alphabet, CodePoint code_point) {
    for (uint8_t slot = (uint8_t)code_point; alphabet->slots[slot]; slot++) {
        int letter = alphabet->slots[slot] - 1;
        if (alphabet->code_points[letter] == code_point) return (Letter)letter;
    }
    return NO_LETTER;
}
