/*
 * A game master's changes between turns, each one typed line; docs/reference/edits.md lists the
 * forms. The same world, line and dice give the same result, so a rerun can replay the lines.
 * Whatever would leave a world unfit for play is refused or mended. An error is for the game
 * master's eyes only.
 */
#ifndef PLAY_EDIT_H
#define PLAY_EDIT_H

#include "engine/engine.h"

struct edit {
    struct world *world;
    const char *account;
    int_list sides;
    bool rules_changed;
};

/*
 * `line` is what follows the keyword EDIT, or RULE. `world` is never changed: on success
 * edit->world is a new, arranged world in `arena` (no events) in which every side has looked around
 * again (engine_begin with `dice`). `account` is one sentence with the old and the new value
 * ("Hannibal: at was 1620, is 1719."), and holds nothing that the `sides` concerned may not know,
 * since they are told it; `sides` is empty for RULE, which all are told.
 */
bool edit_world(struct arena *arena, const struct world *world, const char *line,
                const struct dice *dice, struct edit *edit, struct error *err);
bool edit_rule(struct arena *arena, const struct world *world, const char *line,
               const struct dice *dice, struct edit *edit, struct error *err);

#endif
