// Searches by negamax with alpha-beta pruning and iterative deepening. Every line of play goes on
// to the end of the game, so no position needs to be valued by guesswork.
//
// Each turn holds a board on the stack, and takes about 9 KB. Two passes in a row end a line, so
// one has fewer than 30 turns, and the search needs under 500 KB with that of `best_moves`.
#include "ending.h"

#include <string.h>

enum {
    HUGE_GAIN = 1 << 28,
    GOING_OUT = 1000 * POINT,  // It ranks a play that goes out above the rest.
    ESTIMATE_WIDTH = 4,
};

typedef struct {
    const Anagrams *anagrams;
    int width, searches, budget;
    bool was_cut_short;  // Whether a turn had no choice for lack of depth.
} Search;

// Returns the most promising plays: first going out, then by score and by the tiles got rid of.
static int promising_plays(Search *search, const Grid *grid, const Rack *rack, int count,
                           bool is_one_per_choice, RankedMove *plays) {
    int values[CHOICES];
    values[0] = 0;
    for (unsigned choice = 1; choice <= whole_rack(rack); choice++) {
        int value = grid->values[rack->kinds[lowest_bit(choice)]];
        // A tile that is kept to the end counts twice.
        values[choice] = values[choice & (choice - 1)] + 2 * value * POINT;
    }
    values[whole_rack(rack)] += GOING_OUT;
    search->searches++;
    Wanted wanted = {
        .grid = grid,
        .anagrams = search->anagrams,
        .rack = rack,
        .leave_values = values,
        .count = count,
        .is_one_per_choice = is_one_per_choice,
    };
    return best_moves(&wanted, plays);
}

// The turn of the player who has `rack`.
typedef struct {
    const Grid *grid;
    Rack rack, other;
    bool follows_a_pass;
} Turn;

static int best_gain(Search *search, const Turn *turn, int depth, int alpha, int beta);

// Returns what this move gains, which is exact only if it lies between `alpha` and `beta`.
static int gain_of(Search *search, const Turn *turn, const Move *move, int depth, int alpha,
                   int beta) {
    const Grid *grid = turn->grid;
    if (move->choice == whole_rack(&turn->rack)) {
        return move->score + 2 * rack_value(grid, &turn->other);
    }
    // If both players pass, they go on passing until the game ends.
    if (!move->choice && turn->follows_a_pass) {
        return rack_value(grid, &turn->other) - rack_value(grid, &turn->rack);
    }
    Grid after = *grid;
    grid_place(&after, move);
    Turn reply = {&after, turn->other, rack_without(&turn->rack, move->choice), !move->choice};
    int score = move->score;
    return score - best_gain(search, &reply, depth - 1, score - beta, score - alpha);
}

static int best_gain(Search *search, const Turn *turn, int depth, int alpha, int beta) {
    bool has_choice = depth > 0 && search->searches < search->budget;
    RankedMove plays[MOST_MOVES + 1];
    int count = promising_plays(search, turn->grid, &turn->rack, has_choice ? search->width : 1,
                                true, plays);
    // A deeper search might find a better move than the obvious one, unless that goes out.
    if (!has_choice && count && plays[0].move.choice != whole_rack(&turn->rack)) {
        search->was_cut_short = true;
    }
    if (has_choice || !count) plays[count++].move = (Move){0};
    int best = -HUGE_GAIN;
    for (int i = 0; i < count && best < beta; i++) {
        int gain = gain_of(search, turn, &plays[i].move, depth, alpha > best ? alpha : best, beta);
        if (gain > best) best = gain;
    }
    return best;
}

// Moves the best of the moves to the front, and returns its gain.
static int put_best_first(Search *search, const Turn *turn, RankedMove *moves, int count,
                          int depth) {
    int best = -HUGE_GAIN;
    for (int i = 0; i < count; i++) {
        int gain = gain_of(search, turn, &moves[i].move, depth, best, HUGE_GAIN);
        // If the budget ran out during this move's search, its gain cannot be trusted.
        if (depth > 1 && search->searches >= search->budget) break;
        if (gain <= best) continue;
        best = gain;
        RankedMove better = moves[i];
        for (int at = i; at > 0; at--) moves[at] = moves[at - 1];
        moves[0] = better;
    }
    return best;
}

static bool is_same_play(const Move *a, const Move *b) {
    return a->line == b->line && a->start == b->start && !strcmp(a->word, b->word);
}

// Lists the best plays with different tiles, then the best of any kind, and then a pass.
static int list_first_moves(Search *search, const Turn *turn, int width, RankedMove *moves) {
    int count = promising_plays(search, turn->grid, &turn->rack, width, true, moves);
    // A play that scores less with the same tiles may keep the other player from going out.
    RankedMove more[MOST_MOVES];
    int more_count = promising_plays(search, turn->grid, &turn->rack, width, false, more);
    for (int i = 0; i < more_count; i++) {
        int at = 0;
        while (at < count && !is_same_play(&moves[at].move, &more[i].move)) at++;
        if (at == count) moves[count++] = more[i];
    }
    moves[count++].move = (Move){0};
    return count;
}

Ending best_ending(const Grid *grid, const Anagrams *anagrams, const Rack *rack, const Rack *other,
                   Effort effort) {
    Search search = {.anagrams = anagrams, .width = effort.width, .budget = effort.budget};
    Turn turn = {.grid = grid, .rack = *rack, .other = *other};
    RankedMove moves[2 * MOST_MOVES + 1];
    int count = list_first_moves(&search, &turn, effort.first_width, moves);

    Ending ending = {0};
    for (int depth = 1; depth <= effort.depth; depth++) {
        search.was_cut_short = false;
        int gain = put_best_first(&search, &turn, moves, count, depth);
        if (gain > -HUGE_GAIN) ending.gain = gain;
        if (search.searches >= search.budget || !search.was_cut_short) break;
    }
    ending.move = moves[0].move;
    ending.searches = search.searches;
    return ending;
}

Ending estimate_ending(const Grid *grid, const Anagrams *anagrams, const Rack *rack,
                       const Rack *other) {
    Search search = {.anagrams = anagrams};  // With no budget, no later turn has a choice.
    Turn turn = {.grid = grid, .rack = *rack, .other = *other};
    RankedMove moves[ESTIMATE_WIDTH];
    int count = promising_plays(&search, grid, rack, ESTIMATE_WIDTH, true, moves);
    if (!count) moves[count++].move = (Move){0};
    int gain = put_best_first(&search, &turn, moves, count, 1);
    return (Ending){moves[0].move, gain, search.searches};
}
