// Finds the words that a set of letters spells, in any order.
//
// A set's key is the sum of a random number for each of its letters, so adding a letter is one
// addition. Most sets spell nothing, and a Bloom filter says so without a look at the words. A
// second filter has the sets that are one letter short of a word, which makes blanks cheap.
#pragma once

#include "grid.h"

typedef uint64_t Key;

typedef struct {
    Key key;
    Letter letters[SIDE];
    uint8_t length;
} Word;

// It may hold a key that was never added, but never lacks one that was.
typedef struct {
    uint64_t *blocks;
    int shift;  // A key's highest bits choose its block.
} Filter;

typedef struct {
    Key letter_keys[A_TO_Z];
    Filter whole, one_short;
    Filter everything;  // It has every key, and serves for two blanks or more.
    // The words are grouped like the blocks of `whole`. Group n is from starts[n] to starts[n + 1].
    Word *words;
    uint32_t *starts;
} Anagrams;

// Indexes the trie's words that fit on a board. Returns false if memory runs out.
// `anagrams` must start zeroed, and needs `anagrams_free` either way.
bool anagrams_build(Anagrams *anagrams, const Trie *trie);

void anagrams_free(Anagrams *anagrams);

static inline uint64_t filter_bits(Key key) {
    return (uint64_t)1 << (key >> 8 & 63) | (uint64_t)1 << (key >> 16 & 63);
}

static inline bool filter_has(const Filter *filter, Key key) {
    uint64_t bits = filter_bits(key);
    return (filter->blocks[key >> filter->shift] & bits) == bits;
}

// Returns a filter that has every set which spells a word with this many blanks.
static inline const Filter *filter_for(const Anagrams *anagrams, int blanks) {
    if (blanks > 1) return &anagrams->everything;
    return blanks ? &anagrams->one_short : &anagrams->whole;
}
