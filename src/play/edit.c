/* EDIT: from a line to its form, and from the changed copy to the result. */
#include "play/edit_parts.h"

#include "world/snapshot.h"

static const struct form {
    const char *keyword;
    bool (*apply)(struct editor *editor);
    const char *usage;
} forms[] = {
    {"FORCE", edit_force, "FORCE name key value, FORCE name ADD [n] type or FORCE name REMOVE"},
    {"UNIT", edit_unit, "UNIT name key value or UNIT name REMOVE"},
    {"NEW FORCE", edit_new_force, "NEW FORCE name side cell [n] type"},
    {"DEPOT", edit_depot, "DEPOT cell side supply or DEPOT cell REMOVE"},
    {"PLACE", edit_place, "PLACE name OWNER side, or PLACE name key value"},
    {"TRACK", edit_track, "TRACK cell OWNER side, TRACK cell WRECK or TRACK cell REPAIR"},
    {"FORT", edit_fort, "FORT cell spot facing side level or FORT cell spot facing REMOVE"},
    {"SIDE", edit_side, "SIDE id political|military|treasury value"},
    {"MORALE", edit_morale, "MORALE side political|military value"},
    {"RELATION", edit_relation, "RELATION side other allied|neutral|hostile"},
};

void edit_tell(struct editor *editor, int side)
{
    EACH (told, editor->sides)
        if (told == side)
            return;
    if (side != NOBODY)
        list_add(editor->arena, &editor->sides, side);
}

void edit_remark(struct editor *editor, int side, const char *text)
{
    list_add(editor->arena, &editor->remarks, (struct remark){side, text});
}

bool edit_side_is_alive(struct editor *editor, int side)
{
    return side == NOBODY || !editor->world->sides.at[side]->dissolved ||
           fail(editor->err, "%s has dissolved, and is out of the game",
                setting_side_id(editor->world->setting, side));
}

/* Under new rules a route may be impossible, and it is for edit_mend to end it. */
static bool arrange_without_routes(struct world *world, struct error *err)
{
    int_list steps = {0};

    EACH (force, world->forces) {
        list_add(world->arena, &steps, force->route.count);
        force->route.count = 0;
    }

    bool arranged = world_arrange(world, err);

    /* The forces came from an arranged world, and so have kept their order. */
    for (int i = 0; i < steps.count; i++)
        world->forces.at[i]->route.count = steps.at[i];
    return arranged;
}

bool edit_copy(struct editor *editor)
{
    struct arena *scratch = arena_new();
    bool copied =
        snapshot_parse(editor->world, snapshot_print(scratch, editor->old).data, editor->err);

    arena_free(scratch);
    return copied && arrange_without_routes(editor->world, editor->err);
}

/* A remark that is one side's secret is made only if no other side is told. */
static const char *full_account(const struct editor *editor)
{
    struct buffer out = {.arena = editor->arena};
    int sole = editor->sides.count == 1 ? editor->sides.at[0] : NOBODY;

    buffer_add_text(&out, editor->account);
    EACH (remark, editor->remarks)
        if (remark.side == NOBODY || remark.side == sole)
            buffer_printf(&out, "; %s", remark.text);
    buffer_add_char(&out, '.');
    return buffer_text(&out);
}

bool edit_finish(struct editor *editor, const struct dice *dice, struct edit *edit)
{
    if (!edit_mend(editor, dice) || !edit_check(editor->world, editor->err) ||
        !engine_begin(editor->world, dice, editor->err))
        return false;
    *edit = (struct edit){editor->world, full_account(editor), .sides = editor->sides};
    return true;
}

static const struct form *take_form(struct editor *editor)
{
    text_list keywords = {0};

    for (int i = 0; i < COUNT_OF(forms); i++) {
        if (edit_accept(editor, forms[i].keyword))
            return &forms[i];
        list_add(editor->arena, &keywords, forms[i].keyword);
    }
    return fail_null(editor->err, "begin an edit with %s",
                     text_series(editor->arena, keywords, " or "));
}

bool edit_world(struct arena *arena, const struct world *world, const char *line,
                const struct dice *dice, struct edit *edit, struct error *err)
{
    struct editor editor = {arena, err, world, .words = words_of(arena, line)};
    const struct form *form = take_form(&editor);

    if (!form)
        return false;
    editor.usage = form->usage;
    editor.world = world_from_source(arena, world->source, err);
    return editor.world && edit_copy(&editor) && form->apply(&editor) &&
           edit_finish(&editor, dice, edit);
}
