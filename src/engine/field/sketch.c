#include "engine/field/sketch.h"

#include "base/text.h"

#include <string.h>

static int by_text(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* In the order of their texts, which tells nothing that they do not. */
static struct value as_words(struct arena *arena, text_list words)
{
    list_sort(&words, by_text);
    return value_words(text_join(arena, words, " "));
}

static const char *piece(const struct board *board, const struct fighter *fighter, int witness)
{
    const struct unit *unit = fighter->unit;
    int spot = unit->spot ? unit->spot : fighter->last;
    const char *state = fighter->trial.nerve ? nerve_names[fighter->trial.nerve] : "stood";
    const char *arm = unit->type->harness.weapon && fighter->arm != ARM_CAVALRY
                          ? "shooters"
                          : arm_names[fighter->arm];
    char *word = arena_printf(board->arena, "%s/%s/%d/%s/%s/%s/%s", spot_label(spot),
                              direction_names[unit->facing], fighter->side, arm,
                              unit->besieged && !fighter->trial.nerve ? "besieged" : state,
                              spot_label(fighter->first ? fighter->first : spot),
                              fighter->side == witness ? unit->id : "");

    for (char *space = word; (space = strchr(space, ' '));)
        *space = '_';
    return word;
}

static const char *levels(const struct board *board, int spot)
{
    char *word = arena_printf(board->arena, "%s/%0*d", spot_label(spot), DIRECTIONS, 0);
    char *digits = strchr(word, '/') + 1;

    for (int way = 0; way < DIRECTIONS; way++)
        digits[way] = (char)('0' + board->cover[spot][way]);
    return word;
}

static const char *lie_of(const struct board *board, int spot)
{
    const struct patch *patch = &board->ground.at[spot];

    return arena_printf(board->arena, "%s/%s/%s", spot_label(spot), ground_names[patch->kind],
                        water_names[patch->water]);
}

void sketch_note(const struct board *board, struct event *event)
{
    text_list pieces = {0};
    text_list works = {0};
    text_list ground = {0};

    EACH (fighter, board->fighters)
        if (fighter->unit->spot || fighter->last)
            list_add(board->arena, &pieces, piece(board, fighter, event->side));
    EACH_SPOT (spot)
        if (board_best_cover(board, spot))
            list_add(board->arena, &works, levels(board, spot));
    EACH_SPOT (spot)
        if (board->changed[spot])
            list_add(board->arena, &ground, lie_of(board, spot));
    if (ground.count)
        note(board->turn, event, "terrain", as_words(board->arena, ground));
    if (pieces.count)
        note(board->turn, event, "pieces", as_words(board->arena, pieces));
    if (works.count)
        note(board->turn, event, "works", as_words(board->arena, works));
}
