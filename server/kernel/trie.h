// A trie in one flat array. It never changes once built, so threads can share it.
//
// A node's children lie side by side in alphabetical order, so a child is found by counting the
// node's letters that come before it. With "at", "ate" and "be":
//
//     index         0      1    2    3     4      5
//     prefix        ""     a    b    at    ate    be
//     letters       a b    t    e    e
//     first child   1      3    5    4
//     word length                    2     3      2
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    ALPHABET = 26,
    LONGEST_WORD = 100,
    ROOT = 0,
    // The bits of a node's head: one for each letter, and above them the length of its word.
    LETTER_BITS = (1 << ALPHABET) - 1,
    LENGTH_CAP = 63,
    // The scorer stores a node's index in place of its letters, so the index must fit there.
    MOST_NODES = LETTER_BITS,
};

typedef struct {
    uint32_t head;
    uint32_t first_child;
} Node;

typedef struct {
    Node *nodes;
    uint32_t node_count;
    int longest_word;
} Trie;

// Checks `words`, and sets the trie's node_count and longest_word. They must be in sorted order,
// each 1 to LONGEST_WORD of the letters a to z. They may repeat.
bool trie_measure(Trie *trie, const char *const *words, size_t count);

// Fills the nodes of a measured trie, which the caller has allocated.
void trie_fill(Trie *trie, const char *const *words, size_t count);

static inline uint32_t node_letters(Node node) { return node.head & LETTER_BITS; }

// Returns the length of the word that ends here, up to LENGTH_CAP, or 0 if none does.
static inline uint32_t node_word_length(Node node) { return node.head >> ALPHABET; }

static inline uint32_t letters_before(int letter) { return (1u << letter) - 1; }

static inline uint32_t node_child(Node node, uint32_t earlier_letters) {
    return node.first_child + (uint32_t)__builtin_popcount(node.head & earlier_letters);
}
