/* SIDE, MORALE and RELATION */
#include "play/edit_parts.h"

static bool follow_morale(struct editor *editor, void *row, const void *before)
{
    const struct side *old = before;
    const struct side *side = row;
    int last = side->history.count ? side->history.at[side->history.count - 1]->number : 0;

    for (enum morale_track track = POLITICAL; track < MORALE_TRACKS; track++) {
        if (side->morale[track] == old->morale[track])
            continue;

        struct morale_change *change = NEW(editor->arena, struct morale_change);

        *change = (struct morale_change){.side = side->id,
                                         .number = ++last,
                                         .turn = editor->world->turn,
                                         .track = track,
                                         .change = side->morale[track] - old->morale[track],
                                         .cause = "umpire",
                                         .at = NOWHERE};
        list_add(editor->arena, &editor->world->history, change);
    }
    if (!side->morale[POLITICAL])
        edit_remark(editor, NOBODY, "a side that ends a turn with no political morale dissolves");
    return true;
}

static bool follow_treasury(struct editor *editor, void *row, const void *before)
{
    (void)row;
    (void)before;
    return editor->world->setting->money ||
           fail(editor->err, "this campaign's scenario has no treasuries and no taxes");
}

static const struct key_rule side_keys[] = {
    {"id", .refusal = "the scenario names its sides"},
    {"political", .follow = follow_morale},
    {"military", .follow = follow_morale},
    {"treasury", .follow = follow_treasury},
    {"recruits", .refusal = "it numbers the side's new units"},
    {"dissolved", .refusal = "set political to 0, and the side dissolves as the turn closes"},
    {"result", .refusal = "the victory conditions decide it"},
    {0},
};

static bool set_side_key(struct editor *editor, int side)
{
    edit_tell(editor, side);
    return edit_side_is_alive(editor, side) &&
           edit_key(editor, editor->world->setting->sides.at[side].name, &side_record, side_keys,
                    editor->world->sides.at[side]);
}

bool edit_side(struct editor *editor)
{
    int side;

    return edit_take_side(editor, &side) && set_side_key(editor, side);
}

bool edit_morale(struct editor *editor)
{
    int side;

    if (!edit_take_side(editor, &side))
        return false;
    for (enum morale_track track = POLITICAL; track < MORALE_TRACKS; track++)
        if (text_equal(editor->words.at[editor->next].key, morale_track_names[track]))
            return set_side_key(editor, side);
    return fail(editor->err, "say which morale; write %s", editor->usage);
}

/* Hostile sides have no row. */
static void replace_relation(struct world *world, struct relation *relation)
{
    for (int i = world->relations.count - 1; i >= 0; i--)
        if (world->relations.at[i]->side == relation->side &&
            world->relations.at[i]->other == relation->other)
            list_remove(&world->relations, i);
    if (relation->standing != HOSTILE)
        list_add(world->arena, &world->relations, relation);
}

bool edit_relation(struct editor *editor)
{
    struct world *world = editor->world;
    struct relation *relation = NEW(editor->arena, struct relation);
    int side;
    int other;

    if (!edit_take_side(editor, &side) || !edit_take_side(editor, &other))
        return false;
    if (side == other)
        return fail(editor->err, "a relation is between two different sides");
    *relation = (struct relation){.side = MIN(side, other), .other = MAX(side, other)};
    if (!edit_set(editor, &relation_record, record_field(&relation_record, "standing"), relation))
        return false;

    enum standing old = side_standing(world->sides.at[side], other);

    replace_relation(world, relation);
    edit_tell(editor, side);
    edit_tell(editor, other);
    editor->account =
        arena_printf(editor->arena, "%s and %s: were %s, are %s",
                     world->setting->sides.at[side].name, world->setting->sides.at[other].name,
                     standing_names[old], standing_names[relation->standing]);
    if (old == HOSTILE && relation->standing != HOSTILE && world->setting->rules.city.siege.die)
        edit_remark(editor, NOBODY, "any siege between them is over");
    return true;
}
