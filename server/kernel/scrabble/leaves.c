// Fills and reads the table that leaves.h describes.
#include "leaves.h"

enum { VOWELS = 1 << 0 | 1 << 4 | 1 << 8 | 1 << 14 | 1 << 20 };  // A, E, I, O and U.

// The index is from the combinatorial number system, shifted to come after the shorter leaves.
static void fill_steps(Leaves *leaves) {
    // ways[n] is the number of sets of the current size that can be made from n kinds.
    int32_t ways[KINDS + 1];
    for (int n = 0; n <= KINDS; n++) ways[n] = 1;
    for (int i = 0; i < LONGEST_LEAVE; i++) {
        int32_t one_tile_shorter = ways[KINDS];
        ways[0] = 0;
        for (int n = 1; n <= KINDS; n++) ways[n] += ways[n - 1];
        for (int kind = 0; kind < KINDS; kind++) {
            leaves->steps[i][kind] = one_tile_shorter + ways[kind];
        }
    }
}

// Values `leave`, and each longer one that starts with it. `sum` is for its tiles and its pairs.
static void fill_from(Leaves *leaves, const Weights *weights, Rack *leave, int32_t index, int sum,
                      int vowels) {
    int size = leave->size;
    leaves->values[index] = (int16_t)(sum + weights->vowels[size][vowels]);
    if (size == LONGEST_LEAVE) return;
    for (int kind = size ? leave->kinds[size - 1] : 0; kind < KINDS; kind++) {
        int added = weights->tiles[kind];
        for (int i = 0; i < size; i++) added += weights->pairs[leave->kinds[i]][kind];
        leave->kinds[size] = (uint8_t)kind;
        leave->size = size + 1;
        fill_from(leaves, weights, leave, index + leaves->steps[size][kind], sum + added,
                  vowels + (VOWELS >> kind & 1));
    }
}

void leaves_fill(Leaves *leaves, const Weights *weights, const int8_t *corrections) {
    fill_steps(leaves);
    fill_from(leaves, weights, &(Rack){0}, 0, 0, 0);
    for (int i = 0; corrections && i < LEAVES; i++) {
        leaves->values[i] = (int16_t)(leaves->values[i] + corrections[i] * CORRECTION_STEP);
    }
}

void leaves_look_up(const Leaves *leaves, const Rack *rack, int values[CHOICES]) {
    // Both arrays are indexed by the tiles that are kept. Each set extends one without its last.
    int32_t indices[CHOICES];
    uint8_t sizes[CHOICES];
    indices[0] = sizes[0] = 0;
    unsigned whole = whole_rack(rack);
    values[whole] = leaves->values[0];
    for (int last = 0; last < rack->size; last++) {
        for (unsigned rest = 0, kept = 1u << last; rest < 1u << last && kept < whole;
             rest++, kept++) {
            sizes[kept] = (uint8_t)(sizes[rest] + 1);
            indices[kept] = indices[rest] + leaves->steps[sizes[rest]][rack->kinds[last]];
            values[whole ^ kept] = leaves->values[indices[kept]];
        }
    }
}
