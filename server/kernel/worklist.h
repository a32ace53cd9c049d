// The scorer's search: a queue of unfinished paths.
//
// A recursive search spends its time on mispredicted branches. Here a step takes the oldest path,
// extends it to one spot, and appends three things: the longer path, the old path with one spot
// less to try, and the word just spelled. Each is always written, but the end of its list
// advances only if it is wanted. No step branches, and none waits for the one before.
#pragma once

#include "scorer.h"

typedef uint32_t Spots;

enum {
    WORKLIST_SIZE = 1 << 15,
    MOST_LANES = 16,  // The most steps that are taken at once.
    // Past this, the lists may have no room for what one round of steps writes. A step uses
    // up a path and adds one word at most, so the words never fill first.
    WORKLIST_FULL = WORKLIST_SIZE - 2 * MOST_LANES,
    // This padding keeps the columns from competing for the same cache lines.
    PADDING = 5 * MOST_LANES,
};

typedef struct {
    Spots with_letter[MOST_LETTERS];
    Spots next[SCORER_SPOTS];
    uint32_t letters_before[SCORER_SPOTS];  // The letters that precede each spot's letter.
    Spots tile_ends;
    int alphabet_size;
} Layout;

typedef struct {
    // A path is a row across these four columns.
    uint32_t letters[WORKLIST_SIZE + PADDING];  // These two are the node that it has reached.
    uint32_t link[WORKLIST_SIZE + PADDING];
    Spots used[WORKLIST_SIZE + PADDING];
    Spots untried[WORKLIST_SIZE + PADDING];  // Never empty. The trie continues with each spot.
    size_t oldest, end;

    // A word is its node's link, with its own index in place of its child's. Words may repeat.
    uint32_t words[WORKLIST_SIZE];
    size_t word_count;
} Worklist;

// Takes steps until no path is left, or one of the lists is full.
typedef void Search(Worklist *RESTRICT list, const Layout *RESTRICT layout, const Node *nodes);

Search search_portable;

#if defined(HAS_VECTOR_SEARCH)
Search search_avx2, search_avx512;

// Fills the table that search_avx2 reads.
void search_avx2_init(void);
#endif
