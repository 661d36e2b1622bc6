#include "host/tabletop/briefs.h"

#include "base/log.h"
#include "base/text.h"
#include "host/album.h"
#include "host/drafting.h"
#include "host/post.h"
#include "mail/compose.h"
#include "report/brief.h"
#include "report/page.h"
#include "report/picture/picture.h"
#include "world/state.h"

enum { WIDTH = 720, CELLS_AROUND = 2 };

struct drafter {
    struct job *job;
    const struct campaign *campaign;
    const struct paintbox *paintbox; /* NULL if there are to be no pictures */
    int at;
};

static void do_without(const struct campaign *campaign, const char *event, const struct error *err)
{
    log_error(campaign->name, event, "why=\"%s\"", err->text);
}

/* `witness` is a side in the battle, and `viewer` the same or the umpire. */
static void illustrate(const struct drafter *drafter, const struct view *viewer,
                       const struct view *witness, struct brief *brief, cJSON *data)
{
    struct arena *arena = drafter->job->arena;
    struct error trouble = {.arena = arena};
    const struct scene *scene = brief_scene(arena, witness, drafter->at);
    int width = viewer->setting->map.grid.width;
    struct frame frame = {{drafter->at % width - CELLS_AROUND, drafter->at / width - CELLS_AROUND,
                           2 * CELLS_AROUND + 1, 2 * CELLS_AROUND + 1},
                          WIDTH,
                          picture_new_key(arena, viewer)};
    struct picture map = {0};
    struct picture field = {0};

    if (!drafter->paintbox)
        return;
    if (!picture_draw(arena, drafter->paintbox, viewer, frame, &map, &trouble) ||
        (scene && !picture_draw_field(arena, drafter->paintbox, witness, scene, &field, &trouble)))
        do_without(drafter->campaign, "no-pictures", &trouble);
    brief->map = map.png;
    brief->field = field.png;
    json_add_text(data, "colour", picture_colour_of(arena, drafter->paintbox, witness));
}

/* It has no number, which would tell of other battles. */
static struct brief draft_for_side(const struct drafter *drafter, const struct view *view,
                                   int number)
{
    struct arena *arena = drafter->job->arena;
    struct brief brief = {number, .side = setting_side_id(view->setting, view->side->id)};
    cJSON *data = json_object(arena);

    brief_describe_ground(arena, view, drafter->at, data);
    brief_add_army(arena, view, drafter->at, json_add_array(data, "armies"));
    brief_describe_foe(arena, view, drafter->at, data);
    illustrate(drafter, view, view, &brief, data);
    brief.data = json_text(arena, data, JSON_COMPACT);
    return brief;
}

static void add_link(const struct drafter *drafter, cJSON *json, const char *key, const char *lines)
{
    struct arena *arena = drafter->job->arena;
    const char *name = drafter->campaign->name;

    json_add_text(json, key,
                  letter_link(arena, drafter->job->host->config.address,
                              arena_printf(arena, "%s result", name),
                              arena_printf(arena, "GAME %s\nPASSWORD \n%s\n", name, lines)));
}

/* What the game master fills in, and a mail that is ready to send for each way that it can end. */
static void add_sheet(const struct drafter *drafter, const struct engagement *battle,
                      const struct setting *setting, int_list sides, int number, cJSON *data)
{
    struct arena *arena = drafter->job->arena;
    struct buffer losses = {.arena = arena};
    cJSON *sheet = json_add_array(data, "sheet");
    cJSON *endings = json_add_array(data, "endings");

    EACH (side, sides)
        buffer_printf(&losses, "\nLOSS %s 0%%", setting_side_id(setting, side));

    text_list lines =
        text_lines(arena, arena_printf(arena, "RESULT %d\nWINNER%s", number, buffer_text(&losses)));

    EACH (line, lines)
        json_add_text(sheet, NULL, line);
    for (int army = 0; army <= NO_ARMY; army++) {
        const struct banner *winner =
            army == NO_ARMY ? NULL : &setting->sides.at[battle->armies[army].side];
        cJSON *json = json_add_object(endings, NULL);

        json_add_text(json, "winner", winner ? winner->name : NULL);
        json_add_text(json, "id", winner ? winner->id : NULL);
        add_link(drafter, json, "link",
                 arena_printf(arena, "RESULT %d\nWINNER %s%s", number, winner ? winner->id : "NONE",
                              buffer_text(&losses)));
    }
    add_link(drafter, data, "roll_link", arena_printf(arena, "ROLL %d", number));
    json_add_bool(data, "shatters", rules_have_brigades(&setting->rules));
}

/* The attackers' leader comes first. */
static int_list sides_in(struct arena *arena, const struct engagement *battle)
{
    struct index listed = {0};
    int_list sides = {0};

    list_add(arena, &sides, battle->armies[ATTACKING_ARMY].side);
    index_put_number(arena, &listed, sides.at[0], battle);
    for (int army = 0; army < ARMIES; army++) {
        EACH (force, battle->armies[army].forces) {
            if (!index_get_number(&listed, force->side))
                list_add(arena, &sides, force->side);
            index_put_number(arena, &listed, force->side, battle);
        }
    }
    return sides;
}

void briefs_draft(struct job *job, const struct campaign *campaign, const struct world *world,
                  const struct engagement *battle, int number, brief_list *briefs)
{
    struct arena *arena = job->arena;
    struct drafter drafter = {job, campaign, reports_paintbox(job, campaign), battle->at};
    int_list sides = sides_in(arena, battle);
    const struct view *attacker = view_build(arena, world, sides.at[0]);
    struct brief masters = {number, .side = ""};
    cJSON *data = json_object(arena);
    cJSON *armies = json_add_array(data, "armies");

    EACH (side, sides) {
        const struct view *view = view_build(arena, world, side);

        list_add(arena, briefs, draft_for_side(&drafter, view, number));
        brief_add_army(arena, view, battle->at, armies);
    }
    brief_describe_ground(arena, attacker, battle->at, data);
    json_add_int(data, "battle", number);
    add_sheet(&drafter, battle, world->setting, sides, number, data);
    illustrate(&drafter, view_build(arena, world, UMPIRE), attacker, &masters, data);
    masters.data = json_text(arena, data, JSON_COMPACT);
    list_add(arena, briefs, masters);
}

brief_list briefs_for(struct job *job, const struct campaign *campaign, const struct seat *seat)
{
    if (seat->role == ROLE_OBSERVER || seat->barred)
        return (brief_list){0};
    return briefs_awaited(job->arena, job->store, campaign->id, seat->side ? seat->side : "");
}

static void enclose_picture(struct arena *arena, const char *kind, struct bytes png, cJSON *data,
                            enclosure_list *enclosures)
{
    if (!png.data)
        return;

    const char *name = album_picture_name(arena, kind, png);

    json_add_text(data, kind, letter_picture_url(arena, name));
    list_add(arena, enclosures, post_enclosure(arena, ENCLOSED_PICTURE, name, "image/png", png));
}

/* The text has all that the page has, and goes alone if that fails or would be clipped. */
static enclosure_list page_of(struct job *job, const struct campaign *campaign, struct brief brief,
                              cJSON *data)
{
    struct error trouble = {.arena = job->arena};
    enclosure_list enclosures = {0};

    enclose_picture(job->arena, "map", brief.map, data, &enclosures);
    enclose_picture(job->arena, "field", brief.field, data, &enclosures);

    const char *html = templates_render_html(job->arena, job->host->templates, "html/brief", data,
                                             LONGEST_IN_A_PAGE, &trouble);

    if (!html)
        do_without(campaign, "no-page", &trouble);
    if (!html || letter_text_size(html) > LARGEST_PAGE)
        return (enclosure_list){0};
    list_add(job->arena, &enclosures,
             post_enclosure(job->arena, ENCLOSED_PAGE, "", "text/html", bytes_of(html)));
    return enclosures;
}

bool briefs_send(struct job *job, const struct campaign *campaign, const struct seat *seat,
                 bool as_reminder)
{
    brief_list briefs = briefs_for(job, campaign, seat);

    EACH (brief, briefs) {
        cJSON *data = post_data_for(job, campaign, seat);
        const cJSON *own = json_parse(job->arena, brief.data, job->err);
        struct draft draft;

        if (!own)
            return false;
        json_lend_members(data, own);
        json_add_bool(data, "reminder", as_reminder);
        if (!post_draft(job, "brief", data, &draft))
            return false;
        if (brief.map.data && !campaign->text_reports && seat->format == FORMAT_FULL)
            draft.enclosures = page_of(job, campaign, brief, data);
        post_to_seat(job, &draft, campaign, seat);
    }
    return true;
}
