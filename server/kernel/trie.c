// Builds the trie that trie.h describes.
#include "trie.h"

bool trie_measure(Trie *trie, const Letter *const *words, size_t count) {
    trie->node_count = 1, trie->longest_word = 0;
    const Letter empty[] = {NO_LETTER}, *previous = empty;
    for (size_t i = 0; i < count; previous = words[i++]) {
        const Letter *word = words[i];
        size_t shared = 0;
        while (word[shared] != NO_LETTER && word[shared] == previous[shared]) shared++;
        size_t length = shared;
        while (word[length] != NO_LETTER) length++;
        bool is_in_order =
            previous[shared] == NO_LETTER || (shared < length && previous[shared] < word[shared]);
        if (length == 0 || length > LONGEST_WORD || !is_in_order) return false;
        trie->node_count += (uint32_t)(length - shared);
        if (trie->node_count > MOST_NODES) return false;
        if ((int)length > trie->longest_word) trie->longest_word = (int)length;
    }
    return true;
}

// Fills the node of the prefix that the words from `first` up to `end` share, and all below it.
// Returns the index of the first node that is still free.
static uint32_t fill(Node *nodes, uint32_t index, uint32_t free, const Letter *const *first,
                     const Letter *const *end, uint32_t depth) {
    Node node = {.link = free};
    for (; first < end && (*first)[depth] == NO_LETTER; first++) {
        node.link |= (depth < LENGTH_CAP ? depth : LENGTH_CAP) << INDEX_WIDTH;
    }
    for (const Letter *const *word = first; word < end; word++) {
        node.letters |= 1u << (*word)[depth];
    }
    nodes[index] = node;
    free += bit_count(node.letters);

    for (uint32_t child = node_first_child(node); first < end; child++) {
        const Letter *const *next = first;
        while (next < end && (*next)[depth] == (*first)[depth]) next++;
        free = fill(nodes, child, free, first, next, depth + 1);
        first = next;
    }
    return free;
}

void trie_fill(Trie *trie, const Letter *const *words, size_t count) {
    fill(trie->nodes, ROOT, ROOT + 1, words, words + count, 0);
}
