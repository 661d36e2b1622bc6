/* TRACK and FORT */
#include "play/edit_parts.h"

#include "world/rail.h"

/* Its owner is told of the edit, and so must not go on believing what he last saw there. */
static void remind_owner(struct editor *editor, const struct track *track)
{
    struct world *world = editor->world;
    struct side *owner = world->sides.at[track->owner];
    struct sighting *memory = side_sighting(owner, track->at);

    edit_tell(editor, track->owner);
    if (memory && memory->track) {
        memory->track_owner = track->owner;
        memory->wrecked = track->wrecked;
    }
}

static bool hand_over_track(struct editor *editor, void *row, const void *before)
{
    const struct track *old = before;
    const struct track *track = row;

    edit_tell(editor, old->owner);
    if (track->owner != old->owner)
        edit_remark(editor, NOBODY,
                    "with no unit on it, it goes back to the nearest city's holder at the close");
    return edit_side_is_alive(editor, track->owner);
}

static const struct key_rule track_keys[] = {
    {"at", .refusal = "the scenario lays its railways"},
    {"owner", .follow = hand_over_track},
    {"wrecked", .refusal = "write WRECK or REPAIR after the cell"},
    {0},
};

/* What is wrecked before the first turn counts as wrecked in it, since 0 means whole. */
static bool set_wrecked(struct editor *editor, const char *subject, struct track *track,
                        bool wrecked)
{
    editor->account =
        arena_printf(editor->arena, "%s: was %s, is %s", subject,
                     track->wrecked ? "wrecked" : "whole", wrecked ? "wrecked" : "whole");
    track->wrecked = wrecked ? MAX(1, editor->world->turn) : 0;
    return edit_expect_end(editor);
}

bool edit_track(struct editor *editor)
{
    const struct setting *setting = editor->world->setting;
    int cell;

    if (!rail_is_used(setting))
        return fail(editor->err, "this campaign has no railways");
    if (!edit_take_cell(editor, &cell))
        return false;

    const char *name = setting_cell_name(editor->arena, setting, cell);

    if (!setting->map.cells[cell].rails)
        return fail(editor->err, "there is no track at %s", name);

    const char *subject = arena_printf(editor->arena, "The track at %s", name);
    struct track *track = world_track(editor->world, cell);
    bool wreck = edit_accept(editor, "WRECK");
    bool done = wreck || edit_accept(editor, "REPAIR")
                    ? set_wrecked(editor, subject, track, wreck)
                    : edit_key(editor, subject, table_named("tracks")->record, track_keys, track);

    if (done && track->owner != NOBODY)
        remind_owner(editor, track);
    return done &&
           (editor->sides.count ||
            fail(editor->err, "nobody holds the track at %s; give it an OWNER first", name));
}

/* Sets one of a work's keys from the next word. */
static bool take_part(struct editor *editor, const char *key, struct work *work)
{
    int count = editor->words.count;

    editor->words.count = MIN(count, editor->next + 1);

    bool taken = edit_set(editor, &work_record, record_field(&work_record, key), work);

    editor->words.count = count;
    return taken;
}

/* Whoever built it. Gives the highest level that stood there. */
static int level_works(struct editor *editor, const struct work *site)
{
    struct world *world = editor->world;
    int level = 0;

    for (int i = world->works.count - 1; i >= 0; i--) {
        const struct work *work = world->works.at[i];

        if (work->at == site->at && work->spot == site->spot && work->facing == site->facing) {
            level = MAX(level, work->level);
            edit_tell(editor, work->side);
            list_remove(&world->works, i);
        }
    }
    return level;
}

static bool take_builder(struct editor *editor, struct work *work)
{
    int highest = editor->world->setting->rules.field.fort.highest;

    if (!edit_take_side(editor, &work->side) || !edit_side_is_alive(editor, work->side))
        return false;
    return text_to_int(edit_take_rest(editor), 1, highest, &work->level) ||
           fail(editor->err, "the level of a work is a whole number from 1 to %d", highest);
}

bool edit_fort(struct editor *editor)
{
    const struct setting *setting = editor->world->setting;
    struct work work = {.side = NOBODY};

    if (!rules_have_field(&setting->rules) || !setting->rules.field.fort.highest)
        return fail(editor->err, "these rules have no field works");
    if (!edit_take_cell(editor, &work.at) || !take_part(editor, "spot", &work) ||
        !take_part(editor, "facing", &work) ||
        !(edit_accept(editor, "REMOVE") ? edit_expect_end(editor) : take_builder(editor, &work)))
        return false;

    const char *site = arena_printf(editor->arena, "at %s, on %s facing %s",
                                    setting_cell_name(editor->arena, setting, work.at),
                                    spot_label(work.spot), direction_names[work.facing]);
    int level = level_works(editor, &work);

    if (!level && !work.level)
        return fail(editor->err, "there is no work %s", site);
    if (setting->map.cells[work.at].terrain->impassable)
        return fail(editor->err, "no work can stand %s, since that cell is impassable", site);
    if (work.level)
        *(struct work *)table_add_row(editor->world, table_named("works")) = work;
    edit_tell(editor, work.side);
    /* Nobody learns from it what another side had built there. */
    editor->account =
        work.level ? arena_printf(editor->arena, "The work %s: is of level %d", site, work.level)
                   : arena_printf(editor->arena, "The work %s: is removed", site);
    return true;
}
