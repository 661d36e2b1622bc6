/* DEPOT and PLACE */
#include "play/edit_parts.h"

/* What the side remembers of a cell, which it may not be able to see; or NULL. */
static struct sighting *memory_of(const struct editor *editor, int side, int cell)
{
    return side == NOBODY ? NULL : side_sighting(editor->world->sides.at[side], cell);
}

static bool hand_over_depot(struct editor *editor, void *row, const void *before)
{
    const struct depot *depot = row;
    struct sighting *memory = memory_of(editor, depot->side, depot->at);

    (void)before;
    if (memory)
        memory->depot_owner = NOBODY;
    edit_tell(editor, depot->side);
    return edit_side_is_alive(editor, depot->side);
}

static const struct key_rule depot_keys[] = {
    {"at", .refusal = "remove this depot and make another"},
    {"side", .follow = hand_over_depot},
    {0},
};

/* Where it changes hands, neither side learns how much the other had or has. */
static const char *depot_change(struct editor *editor, struct depot old, const struct depot *depot)
{
    const struct setting *setting = editor->world->setting;
    const char *supply = fixed_text(editor->arena, depot->supply);

    if (old.side == NOBODY)
        return arena_printf(editor->arena, "is new, with %s supply", supply);
    if (old.side != depot->side)
        return arena_printf(editor->arena, "side was %s, is %s", setting_side_id(setting, old.side),
                            setting_side_id(setting, depot->side));
    return arena_printf(editor->arena, "supply was %s, is %s",
                        fixed_text(editor->arena, old.supply), supply);
}

static bool stock_depot(struct editor *editor, const char *subject, struct depot *depot)
{
    struct depot old = *depot;

    if (!edit_take_side(editor, &depot->side) ||
        !edit_set(editor, &depot_record, record_field(&depot_record, "supply"), depot) ||
        !hand_over_depot(editor, depot, &old))
        return false;
    if (old.side == NOBODY)
        list_add(editor->arena, &editor->world->depots, depot);
    editor->account =
        arena_printf(editor->arena, "%s: %s", subject, depot_change(editor, old, depot));
    return true;
}

bool edit_depot(struct editor *editor)
{
    int cell;

    if (!edit_take_cell(editor, &cell))
        return false;

    const char *name = setting_cell_name(editor->arena, editor->world->setting, cell);
    const char *subject = arena_printf(editor->arena, "The depot at %s", name);
    const struct word *word = &editor->words.at[editor->next];
    struct depot *depot = index_get_number(&editor->world->depot_at, cell);
    bool keyed = !word->quoted && record_field(&depot_record, word->key);
    bool removed = edit_accept(editor, "REMOVE");

    if (!depot && (keyed || removed))
        return fail(editor->err, "there is no depot at %s", name);
    if (!depot) {
        depot = record_new(editor->arena, &depot_record);
        depot->at = cell;
    }
    edit_tell(editor, depot->side);
    if (keyed)
        return edit_key(editor, subject, &depot_record, depot_keys, depot);
    if (!removed)
        return stock_depot(editor, subject, depot);
    editor->account = arena_printf(editor->arena, "%s: held %s supply, is removed", subject,
                                   fixed_text(editor->arena, depot->supply));
    depot->side = NOBODY;
    return edit_expect_end(editor);
}

/* As when it falls, but nobody's morale moves and nobody is taken prisoner. */
static bool follow_owner(struct editor *editor, void *row, const void *before)
{
    const struct holding *old = before;
    struct holding *holding = row;
    struct sighting *memory = memory_of(editor, old->owner, holding->place->at);

    if (holding->owner == old->owner)
        return true;
    if (memory)
        memory->place_owner = holding->owner;
    if (holding->besieger != NOBODY)
        edit_remark(editor, NOBODY, "its siege is over");
    *holding = (struct holding){holding->place, holding->owner, .besieger = NOBODY};
    edit_tell(editor, holding->owner);
    return edit_side_is_alive(editor, holding->owner);
}

static bool follow_besieger(struct editor *editor, void *row, const void *before)
{
    const struct holding *old = before;
    struct holding *holding = row;

    edit_tell(editor, old->besieger);
    edit_tell(editor, holding->besieger);
    if (holding->besieger == NOBODY) {
        holding->siege = 0;
        return true;
    }
    return edit_siege_is_kept(editor->world, holding) ||
           fail(editor->err, "no force of %s lies before it with an order to besiege",
                setting_side_id(editor->world->setting, holding->besieger));
}

static bool follow_siege(struct editor *editor, void *row, const void *before)
{
    const struct holding *holding = row;

    (void)before;
    edit_tell(editor, holding->besieger);
    return !holding->siege ||
           (holding->besieger != NOBODY && edit_siege_is_kept(editor->world, holding)) ||
           fail(editor->err, "nobody is besieging it");
}

static bool follow_levied(struct editor *editor, void *row, const void *before)
{
    const struct holding *holding = row;

    (void)before;
    return holding->levied <= holding->place->levy ||
           fail(editor->err, "its whole levy for a year is %s",
                fixed_text(editor->arena, holding->place->levy));
}

static const struct key_rule place_keys[] = {
    {"id", .refusal = "the scenario names its places"},
    {"owner", .follow = follow_owner},
    {"besieger", .follow = follow_besieger},
    {"siege", .follow = follow_siege},
    {"levied", .follow = follow_levied},
    {0},
};

bool edit_place(struct editor *editor)
{
    const struct place *place;

    if (!edit_take_place(editor, &place))
        return false;

    struct holding *holding = world_holding(editor->world, place);

    edit_tell(editor, holding->owner);
    return edit_key(editor, place->id, &holding_record, place_keys, holding) &&
           (editor->sides.count ||
            fail(editor->err, "nobody holds %s; give it an OWNER first", place->id));
}
