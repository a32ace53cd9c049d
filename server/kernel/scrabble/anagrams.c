// Builds the index that anagrams.h describes.
#include "anagrams.h"

#include <stdlib.h>

// Steele, Lea and Flood's SplitMix64, which gives the same well-mixed numbers on every machine.
static Key next_random(uint64_t *state) {
    uint64_t bits = *state += 0x9e3779b97f4a7c15u;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return bits ^ bits >> 31;
}

static size_t block_count(const Filter *filter) { return (size_t)1 << (64 - filter->shift); }

static bool filter_init(Filter *filter, size_t least_blocks) {
    filter->shift = 63;
    while (block_count(filter) < least_blocks) filter->shift--;
    filter->blocks = calloc(block_count(filter), sizeof *filter->blocks);
    return filter->blocks != NULL;
}

static void filter_add(Filter *filter, Key key) {
    filter->blocks[key >> filter->shift] |= filter_bits(key);
}

typedef void (*WordCallback)(Anagrams *anagrams, const Word *word);

// Calls `on_word` for each word that starts with `prefix`, whose node this is.
static void each_word(Anagrams *anagrams, const Trie *trie, Node node, Word *prefix,
                      WordCallback on_word) {
    if (node_word_length(node) > 1) on_word(anagrams, prefix);
    if (prefix->length == SIDE) return;
    uint32_t child = node_first_child(node);
    for (uint32_t letters = node.letters; letters; letters &= letters - 1) {
        int letter = lowest_bit(letters);
        prefix->letters[prefix->length++] = (Letter)letter;
        prefix->key += anagrams->letter_keys[letter];
        each_word(anagrams, trie, trie->nodes[child++], prefix, on_word);
        prefix->key -= anagrams->letter_keys[letter];
        prefix->length--;
    }
}

static void count_word(Anagrams *anagrams, const Word *word) {
    anagrams->starts[word->key >> anagrams->whole.shift]++;
}

static void store_word(Anagrams *anagrams, const Word *word) {
    anagrams->words[--anagrams->starts[word->key >> anagrams->whole.shift]] = *word;
    filter_add(&anagrams->whole, word->key);
    for (int i = 0; i < word->length; i++) {
        filter_add(&anagrams->one_short, word->key - anagrams->letter_keys[word->letters[i]]);
    }
}

bool anagrams_build(Anagrams *anagrams, const Trie *trie) {
    uint64_t state = 0;
    for (int i = 0; i < A_TO_Z; i++) anagrams->letter_keys[i] = next_random(&state);

    // A list has about two nodes for each word, so a block holds only a few keys.
    if (!filter_init(&anagrams->whole, trie->node_count / 10)) return false;
    if (!filter_init(&anagrams->one_short, trie->node_count / 3)) return false;
    if (!filter_init(&anagrams->everything, 1)) return false;
    for (size_t i = 0; i < block_count(&anagrams->everything); i++) {
        anagrams->everything.blocks[i] = UINT64_MAX;
    }
    size_t groups = block_count(&anagrams->whole);
    anagrams->starts = calloc(groups + 1, sizeof *anagrams->starts);
    if (!anagrams->starts) return false;

    // This is a counting sort. Each entry of `starts` begins at its group's end, and moves back.
    Word prefix = {0};
    each_word(anagrams, trie, trie->nodes[ROOT], &prefix, count_word);
    for (size_t i = 1; i <= groups; i++) anagrams->starts[i] += anagrams->starts[i - 1];
    anagrams->words = calloc((size_t)anagrams->starts[groups] + 1, sizeof(Word));
    if (!anagrams->words) return false;
    each_word(anagrams, trie, trie->nodes[ROOT], &prefix, store_word);
    return true;
}

void anagrams_free(Anagrams *anagrams) {
    free(anagrams->whole.blocks);
    free(anagrams->one_short.blocks);
    free(anagrams->everything.blocks);
    free(anagrams->starts);
    free(anagrams->words);
}
