// Builds the trie that trie.h describes.
#include "trie.h"

#include <string.h>

bool trie_measure(Trie *trie, const char *const *words, size_t count) {
    *trie = (Trie){.node_count = 1};
    const char *previous = "";
    for (size_t i = 0; i < count; previous = words[i++]) {
        const char *word = words[i];
        size_t length = strspn(word, "abcdefghijklmnopqrstuvwxyz");
        if (length == 0 || length > LONGEST_WORD || word[length] || strcmp(previous, word) > 0) {
            return false;
        }
        size_t shared = 0;
        while (shared < length && word[shared] == previous[shared]) shared++;
        trie->node_count += (uint32_t)(length - shared);
        if (trie->node_count > MOST_NODES) return false;
        if ((int)length > trie->longest_word) trie->longest_word = (int)length;
    }
    return true;
}

// Fills the node of the prefix that the words from `first` up to `end` share, and all below it.
// Returns the index of the first node that is still free.
static uint32_t fill(Node *nodes, uint32_t index, uint32_t free, const char *const *first,
                     const char *const *end, uint32_t depth) {
    Node node = {.first_child = free};
    for (; first < end && !(*first)[depth]; first++) {
        node.head = (depth < LENGTH_CAP ? depth : LENGTH_CAP) << ALPHABET;
    }
    for (const char *const *word = first; word < end; word++) {
        node.head |= 1u << ((*word)[depth] - 'a');
    }
    nodes[index] = node;
    free += (uint32_t)__builtin_popcount(node_letters(node));

    for (uint32_t child = node.first_child; first < end; child++) {
        const char *const *next = first;
        while (next < end && (*next)[depth] == (*first)[depth]) next++;
        free = fill(nodes, child, free, first, next, depth + 1);
        first = next;
    }
    return free;
}

void trie_fill(Trie *trie, const char *const *words, size_t count) {
    fill(trie->nodes, ROOT, ROOT + 1, words, words + count, 0);
}
