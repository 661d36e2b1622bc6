#include "report/scene.h"

#include "base/text.h"

#include <string.h>

/* The parts of a word of "pieces". */
enum { SPOT, FACING, SIDE, ARM, STATE, FIRST, ID };

/* 0 for one that is not there. */
static int place_in(const char *const *names, const char *name)
{
    for (int i = 0; names[i]; i++)
        if (text_equal(names[i], name))
            return i;
    return 0;
}

static text_list words_in(struct arena *arena, const struct event *event, const char *name)
{
    const struct value *fact = event_fact(event, name);

    return fact && fact->text ? text_split(arena, fact->text, ' ') : (text_list){0};
}

/* The events may have come from an archive, so a word that makes no sense is passed over. */
static void read_piece(struct arena *arena, const struct view *view, const char *word,
                       struct scene *scene)
{
    static const char *const states[] = {"stood",  "besieged",  "retreated",
                                         "routed", "shattered", NULL};
    struct error ignored = {.arena = arena};
    text_list parts = text_split(arena, word, '/');
    struct piece piece = {0};

    if (parts.count <= ID || !spot_parse(parts.at[SPOT], &piece.spot, &ignored) ||
        !spot_parse(parts.at[FIRST], &piece.first, &ignored) ||
        !text_to_int(parts.at[SIDE], 0, view->setting->sides.count - 1, &piece.side))
        return;

    int state = place_in(states, parts.at[STATE]);

    piece.facing = (enum direction)place_in(direction_names, parts.at[FACING]);
    piece.arm = (enum arm)place_in(arm_names, parts.at[ARM]);
    piece.shooters = text_equal(parts.at[ARM], "shooters");
    piece.plight = (enum plight)MIN(state, PLIGHT_GONE);
    piece.id = text_join(arena, (text_list){parts.at + ID, parts.count - ID, 0}, "/");
    scene->siege = scene->siege || piece.plight == PLIGHT_BESIEGED;
    list_add(arena, &scene->pieces, piece);
}

static void read_work(struct arena *arena, const char *word, struct scene *scene)
{
    struct error ignored = {.arena = arena};
    text_list parts = text_split(arena, word, '/');
    int spot;

    if (parts.count != 2 || !spot_parse(parts.at[0], &spot, &ignored) ||
        strspn(parts.at[1], "0123456789") != DIRECTIONS)
        return;
    for (int way = 0; way < DIRECTIONS; way++)
        scene->cover[spot][way] = (uint8_t)(parts.at[1][way] - '0');
}

static void read_patch(struct arena *arena, const struct view *view, const char *word,
                       struct scene *scene)
{
    struct error ignored = {.arena = arena};
    text_list parts = text_split(arena, word, '/');
    int spot;

    if (parts.count != 3 || !spot_parse(parts.at[0], &spot, &ignored))
        return;

    struct patch *patch = &scene->ground.at[spot];

    ground_change(&view->setting->rules.field, patch,
                  (enum ground_kind)place_in(ground_names, parts.at[1]));
    patch->water = (enum water)place_in(water_names, parts.at[2]);
    patch->road = patch->road && patch->cost;
}

const struct scene *scene_of(struct arena *arena, const struct view *view,
                             const struct event *event)
{
    struct scene *scene = NEW(arena, struct scene);
    text_list pieces = words_in(arena, event, "pieces");
    text_list works = words_in(arena, event, "works");
    text_list terrain = words_in(arena, event, "terrain");

    scene->event = event;
    scene->battle = text_equal(event->rule, "field.battle");
    EACH (word, pieces)
        read_piece(arena, view, word, scene);
    EACH (word, works)
        read_work(arena, word, scene);
    ground_lay(&view->setting->rules.field, &view->setting->map, event->at, &scene->ground);
    EACH (word, terrain)
        read_patch(arena, view, word, scene);
    return scene;
}

static int by_interest(const void *left, const void *right)
{
    const struct scene *a = *(const struct scene *const *)left;
    const struct scene *b = *(const struct scene *const *)right;

    if (a->battle != b->battle)
        return b->battle - a->battle;
    return a->pieces.count != b->pieces.count ? b->pieces.count - a->pieces.count
                                              : a->event->at - b->event->at;
}

scene_list scenes_of(struct arena *arena, const struct view *view)
{
    event_list events = view->side ? view->side->events : (event_list){0};
    struct index chosen = {0};
    scene_list scenes = {0};

    EACH (event, events)
        if (event_fact(event, "pieces") && event->at != NOWHERE &&
            (text_equal(event->rule, "field.battle") || !index_get_number(&chosen, event->at)))
            index_put_number(arena, &chosen, event->at, event);
    EACH (event, events)
        if (index_get_number(&chosen, event->at) == event)
            list_add(arena, &scenes, scene_of(arena, view, event));
    list_sort(&scenes, by_interest);
    return scenes;
}

const char *scene_title(struct arena *arena, const struct view *view, const struct scene *scene)
{
    int at = scene->event->at;
    const char *kind = scene->siege ? "siege" : "field";

    return arena_printf(arena, "The %s %s %s", scene->battle ? "battle" : kind,
                        view->setting->map.cells[at].place ? "of" : "at",
                        setting_cell_name(arena, view->setting, at));
}
