// Searches by branch and bound, and so never looks at most plays.
//
// A span is a stretch of one line that a word could fill, and its gaps are its empty squares. The
// search bounds the worth of any play in each span, and sorts the spans into piles, one for each
// whole point of that bound. It takes the piles from the highest down. For each choice of as many
// tiles as a span has gaps, it asks the index for the anagrams of those tiles and the span's own,
// and scores the ones that fit. It skips every choice whose bound is too low to enter the ranking,
// and stops at the first such pile.
#include "best_moves.h"

enum {
    MOST_CHOICES_OF_A_SIZE = 35,            // The ways to choose three or four tiles of seven.
    MOST_SPANS = LINES * SIDE * RACK_SIZE,  // A square starts one span for each number of gaps.
    HIGHEST_PILE = 255,                     // This pile also has every higher bound.
    NO_WORTH = INT32_MIN / 2,
    NO_SPAN = -1,
};

// Some of the rack's tiles, which a move could use.
typedef struct {
    Key key;  // It leaves out the blanks.
    const Filter *filter;
    int value, highest_value;  // Those of all its tiles, and of the best one.
    int extra;  // What the choice is worth wherever it goes: its leave, and any bingo.
    uint32_t letters;  // A bit for each letter that its tiles can be.
    uint8_t tiles;     // A bit for each index in the rack.
    uint8_t size, blanks;
} Choice;

// The choices of one size, and the most that any of them can add to a span.
typedef struct {
    int count;
    int highest_value, highest_worth;  // That worth is for squares with no premium.
    const Choice *choices[MOST_CHOICES_OF_A_SIZE];
} Group;

// A play in a span scores `fixed`, its tiles' value times `factor`, and a bonus for the tiles that
// are on letter premiums or in cross words. The bonus counts tiles `bonus_times` times in all.
typedef struct {
    Key key;  // For the tiles that are already there.
    const Group *group;
    int fixed, factor, bonus_times, highest_bonus;
    uint32_t tightest;  // The letters that fit on the gap where the rack has the fewest.
    int16_t next;       // The next span in its pile.
    uint8_t line, start, length;
} Span;

typedef struct {
    const Wanted *wanted;
    RankedMove *best;
    int found;
    int to_beat;  // A move enters the ranking only if it is worth more than this.

    Choice choices[CHOICES];
    // A span with no tiles of its own needs only the choices that spell a word by themselves.
    Group groups[RACK_SIZE + 1], word_groups[RACK_SIZE + 1];

    Span spans[MOST_SPANS];
    int span_count;
    int16_t piles[HIGHEST_PILE + 1];  // The first span of each bound, in whole points.
} Search;

static int lesser(int a, int b) { return a < b ? a : b; }

static int greater(int a, int b) { return a > b ? a : b; }

static void rank_move(Search *search, const Move *move, int worth) {
    const Wanted *wanted = search->wanted;
    RankedMove *best = search->best;
    // The move replaces the one with the same tiles, or else takes a free place or the last.
    int at = wanted->is_one_per_choice ? 0 : search->found;
    while (at < search->found && best[at].move.choice != move->choice) at++;
    if (at < search->found && best[at].worth >= worth) return;
    if (at == wanted->count) at--;
    if (at == search->found) search->found++;

    for (; at > 0 && best[at - 1].worth < worth; at--) best[at] = best[at - 1];
    best[at] = (RankedMove){*move, worth};
    if (search->found == wanted->count) search->to_beat = best[search->found - 1].worth;
}

static void add_to_group(Group *group, const Choice *choice) {
    group->choices[group->count++] = choice;
    group->highest_value = greater(group->highest_value, choice->value);
    group->highest_worth = greater(group->highest_worth, choice->value * POINT + choice->extra);
}

static Choice with_tile(const Wanted *wanted, Choice choice, int index) {
    int kind = wanted->rack->kinds[index], value = wanted->grid->values[kind];
    choice.tiles = (uint8_t)(choice.tiles | 1 << index);
    choice.size++;
    choice.value += value;
    choice.highest_value = greater(choice.highest_value, value);
    choice.extra = wanted->leave_values[choice.tiles];
    if (choice.size == RACK_SIZE) choice.extra += BINGO_POINTS * POINT;
    if (kind == BLANK) {
        choice.blanks++;
        choice.letters = letters_before(A_TO_Z);
    } else {
        choice.key += wanted->anagrams->letter_keys[kind];
        choice.letters |= 1u << kind;
    }
    choice.filter = filter_for(wanted->anagrams, choice.blanks);
    return choice;
}

// Lists each distinct choice of tiles, and ranks it as a swap.
static void list_choices(Search *search) {
    const Wanted *wanted = search->wanted;
    const uint8_t *kinds = wanted->rack->kinds;
    for (int size = 0; size <= RACK_SIZE; size++) {
        Group *group = &search->groups[size], *word_group = &search->word_groups[size];
        group->count = word_group->count = group->highest_value = word_group->highest_value = 0;
        group->highest_worth = word_group->highest_worth = NO_WORTH;
    }
    search->choices[0] = (Choice){0};
    // Each tile extends the choices so far. Those from `first_added` on have the tile before it.
    int count = 1, first_added = 0;
    for (int index = 0; index < wanted->rack->size; index++) {
        // Of equal tiles, a later one is chosen only along with the one before it.
        int from = index > 0 && kinds[index] == kinds[index - 1] ? first_added : 0;
        first_added = count;
        for (; from < first_added; from++) {
            Choice *choice = &search->choices[count++];
            *choice = with_tile(wanted, search->choices[from], index);
            add_to_group(&search->groups[choice->size], choice);
            if (filter_has(choice->filter, choice->key)) {
                add_to_group(&search->word_groups[choice->size], choice);
            }
            int worth = wanted->leave_values[choice->tiles];
            if (wanted->may_swap && worth > search->to_beat) {
                rank_move(search, &(Move){.choice = choice->tiles}, worth);
            }
        }
    }
}

// What the rack can put on an empty square.
typedef struct {
    int count;  // Of its tiles that fit there.
    int highest_value;
} Fit;

static Fit fit_of(const Wanted *wanted, uint32_t letters) {
    Fit fit = {0};
    for (int i = 0; letters && i < wanted->rack->size; i++) {
        int kind = wanted->rack->kinds[i];
        if (kind != BLANK && !(letters >> kind & 1)) continue;
        fit.count++;
        fit.highest_value = greater(fit.highest_value, wanted->grid->values[kind]);
    }
    return fit;
}

static void pile_span(Search *search, const Span *span) {
    const Group *group = span->group;
    int most_points = span->fixed + span->highest_bonus + (span->factor - 1) * group->highest_value;
    int bound = most_points * POINT + group->highest_worth;
    if (!group->count || bound <= search->to_beat) return;
    int pile = lesser(greater(bound / POINT, 0), HIGHEST_PILE);
    search->spans[search->span_count] = *span;
    search->spans[search->span_count].next = search->piles[pile];
    search->piles[pile] = (int16_t)search->span_count++;
}

// Piles the spans that begin at `start`.
static void list_spans_from(Search *search, int line, int start, const Fit *fits) {
    const Wanted *wanted = search->wanted;
    const Square *squares = wanted->grid->lines[line];
    Span span = {.factor = 1, .line = (uint8_t)line, .start = (uint8_t)start};
    int gaps = 0, fewest_fits = RACK_SIZE + 1;
    // The sums for the main word are kept apart, because its factor may still grow.
    int word_value = 0, word_times = 0, word_bonus = 0;
    int cross_value = 0, cross_times = 0, cross_bonus = 0;
    bool is_connected = false;
    for (int at = start; at < SIDE; at++) {
        const Square *square = &squares[at];
        is_connected |= square->connects;
        if (square->tile != EMPTY) {
            span.key += wanted->anagrams->letter_keys[letter_of(square->tile)];
            word_value += square->value;
        } else {
            if (++gaps > wanted->rack->size || !fits[at].count) return;
            if (fits[at].count < fewest_fits) {
                fewest_fits = fits[at].count;
                span.tightest = square->letters;
            }
            span.factor *= square->word_factor;
            word_times += square->letter_factor - 1;
            word_bonus += (square->letter_factor - 1) * fits[at].highest_value;
            if (square->cross_value != NO_CROSS) {
                int times = square->letter_factor * square->word_factor;
                cross_value += square->cross_value * square->word_factor;
                cross_times += times;
                cross_bonus += times * fits[at].highest_value;
            }
        }
        bool can_end = at + 1 == SIDE || squares[at + 1].tile == EMPTY;
        if (!is_connected || !can_end || at == start) continue;
        // A single tile that also makes a word across counts as a play across.
        if (line >= SIDE && gaps == 1 && cross_times) continue;
        span.length = (uint8_t)(at + 1 - start);
        span.group = gaps == span.length ? &search->word_groups[gaps] : &search->groups[gaps];
        span.fixed = word_value * span.factor + cross_value;
        span.bonus_times = word_times * span.factor + cross_times;
        span.highest_bonus = word_bonus * span.factor + cross_bonus;
        pile_span(search, &span);
    }
}

static void list_spans(Search *search) {
    const Wanted *wanted = search->wanted;
    search->span_count = 0;
    for (int pile = 0; pile <= HIGHEST_PILE; pile++) search->piles[pile] = NO_SPAN;
    Fit anywhere = fit_of(wanted, letters_before(A_TO_Z));
    for (int line = 0; line < LINES; line++) {
        const Square *squares = wanted->grid->lines[line];
        Fit fits[SIDE];
        int to_connect = 2 * SIDE;  // The distance to the next square that connects.
        for (int at = SIDE - 1; at >= 0; at--) {
            bool is_crossed = squares[at].cross_value != NO_CROSS;
            fits[at] = is_crossed ? fit_of(wanted, squares[at].letters) : anywhere;
            to_connect = squares[at].connects ? 0 : to_connect + 1;
            if (to_connect <= wanted->rack->size && (at == 0 || squares[at - 1].tile == EMPTY)) {
                list_spans_from(search, line, at, fits);
            }
        }
    }
}

// Returns how many times a tile's value counts on a gap of this span.
static int times_counted(const Span *span, const Square *square) {
    int words = span->factor + (square->cross_value == NO_CROSS ? 0 : square->word_factor);
    return square->letter_factor * words;
}

// Ranks a word that fits the span. The gaps that count most get real tiles, and blanks the rest.
static void score_word(Search *search, const Span *span, const Choice *choice, const Word *word) {
    const Wanted *wanted = search->wanted;
    const Square *squares = &wanted->grid->lines[span->line][span->start];
    Move move = {
        .line = span->line, .start = span->start, .score = span->fixed, .choice = choice->tiles};
    int times[SIDE];
    for (int i = 0; i < span->length; i++) {
        bool is_gap = squares[i].tile == EMPTY;
        move.word[i] = is_gap ? (char)('a' + word->letters[i]) : squares[i].tile;
        times[i] = is_gap ? times_counted(span, &squares[i]) : 0;
    }
    for (unsigned tiles = choice->tiles; tiles; tiles &= tiles - 1) {
        int kind = wanted->rack->kinds[lowest_bit(tiles)], place = 0, most = 0;
        if (kind == BLANK) break;
        for (int i = 0; i < span->length; i++) {
            if (word->letters[i] == kind && times[i] > most) {
                most = times[i];
                place = i;
            }
        }
        if (!most) return;  // Two different sets of letters have the same key.
        move.word[place] = (char)('A' + kind);
        move.score += most * wanted->grid->values[kind];
        times[place] = 0;
    }
    int worth = move.score * POINT + choice->extra;
    if (choice->size == RACK_SIZE) move.score += BINGO_POINTS;
    if (worth > search->to_beat) rank_move(search, &move, worth);
}

// Tries the words that have exactly the letters of `key`.
static void try_words(Search *search, const Span *span, const Choice *choice, Key key) {
    const Anagrams *anagrams = search->wanted->anagrams;
    const Square *squares = &search->wanted->grid->lines[span->line][span->start];
    const uint32_t *start = &anagrams->starts[key >> anagrams->whole.shift];
    for (const Word *word = anagrams->words + start[0]; word < anagrams->words + start[1]; word++) {
        if (word->key != key || word->length != span->length) continue;
        int i = 0;
        while (i < span->length && squares[i].letters >> word->letters[i] & 1) i++;
        if (i == span->length) score_word(search, span, choice, word);
    }
}

// Tries each letter from `first` on for the blanks that `key` still lacks.
static void try_blanks(Search *search, const Span *span, const Choice *choice, Key key, int blanks,
                       int first) {
    const Anagrams *anagrams = search->wanted->anagrams;
    if (!blanks) {
        try_words(search, span, choice, key);
        return;
    }
    const Filter *filter = filter_for(anagrams, blanks - 1);
    for (int letter = first; letter < A_TO_Z; letter++) {
        Key longer = key + anagrams->letter_keys[letter];
        if (filter_has(filter, longer)) {
            try_blanks(search, span, choice, longer, blanks - 1, letter);
        }
    }
}

static int bound_of(const Span *span, const Choice *choice) {
    int bonus = lesser(span->highest_bonus, span->bonus_times * choice->highest_value);
    return (span->fixed + span->factor * choice->value + bonus) * POINT + choice->extra;
}

static void search_span(Search *search, const Span *span) {
    // This loop has no branch, because the processor could not predict which choices pass.
    const Choice *passed[MOST_CHOICES_OF_A_SIZE];
    int count = 0;
    for (int i = 0; i < span->group->count; i++) {
        const Choice *choice = span->group->choices[i];
        passed[count] = choice;
        bool fits = choice->letters & span->tightest;
        count += fits & (bound_of(span, choice) > search->to_beat);
    }
    for (int i = 0; i < count; i++) {
        const Choice *choice = passed[i];
        Key key = span->key + choice->key;
        if (filter_has(choice->filter, key) && bound_of(span, choice) > search->to_beat) {
            try_blanks(search, span, choice, key, choice->blanks, 0);
        }
    }
}

int best_moves(const Wanted *wanted, RankedMove *best) {
    Search search;  // It is large, so only the parts in use are set.
    search.wanted = wanted;
    search.best = best;
    search.found = 0;
    search.to_beat = NO_WORTH;
    list_choices(&search);
    list_spans(&search);
    for (int pile = HIGHEST_PILE; pile >= 0; pile--) {
        if (pile < HIGHEST_PILE && (pile + 1) * POINT <= search.to_beat) break;
        for (int span = search.piles[pile]; span != NO_SPAN; span = search.spans[span].next) {
            search_span(&search, &search.spans[span]);
        }
    }
    return search.found;
}
