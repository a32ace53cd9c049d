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

#include "alphabet.h"
#include "portability.h"

enum {
    LONGEST_WORD = 100,
    ROOT = 0,
    // The bits of a node's link: the index of its first child, and above it the length of its word.
    INDEX_WIDTH = 26,
    INDEX_BITS = (1 << INDEX_WIDTH) - 1,
    LENGTH_CAP = 63,
    MOST_NODES = INDEX_BITS,
};

typedef struct {
    uint32_t letters;  // A bit for each letter that has a child.
    uint32_t link;
} Node;

typedef struct {
    Node *nodes;
    uint32_t node_count;
    int longest_word;
    Alphabet alphabet;
} Trie;

// Checks `words`, and sets the trie's node_count and longest_word. They must be in sorted order,
// and may repeat. Each is 1 to LONGEST_WORD letters, followed by NO_LETTER.
bool trie_measure(Trie *trie, const Letter *const *words, size_t count);

// Fills the nodes of a measured trie, which the caller has allocated.
void trie_fill(Trie *trie, const Letter *const *words, size_t count);

static inline uint32_t node_first_child(Node node) { return node.link & INDEX_BITS; }

// Returns the length of the word that ends here, up to LENGTH_CAP, or 0 if none does.
static inline uint32_t node_word_length(Node node) { return node.link >> INDEX_WIDTH; }

static inline uint32_t letters_before(int letter) { return (1u << letter) - 1; }

static inline uint32_t node_child(Node node, uint32_t earlier_letters) {
    return node_first_child(node) + bit_count(node.letters & earlier_letters);
}
