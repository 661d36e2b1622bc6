#include "host/album.h"

#include "base/text.h"
#include "host/post.h"
#include "mail/compose.h"

#include <sodium.h>
#include <string.h>

enum {
    WIDTH = 720, /* twice what a phone has room for */
    MOST_THEATRES = 4,
    MOST_FIELDS = 4,
    LARGEST_OVERVIEW = 200, /* columns or rows; of a larger map, only the side's part is shown */
    OVERVIEW_RIM = 20,
};

struct album album_open(struct arena *arena, struct arena *kept, const struct paintbox *paintbox,
                        const struct report *report)
{
    return (struct album){arena,
                          kept,
                          paintbox,
                          report,
                          .shown = picture_new_key(arena, report->view),
                          .scenes = scenes_of(arena, report->view)};
}

static const struct plate *keep(struct album *album, struct plate drawn)
{
    struct plate *plate = NEW(album->arena, struct plate);

    *plate = drawn;
    plate->enclosure =
        post_enclosure(album->kept, ENCLOSED_PICTURE, plate->name, "image/png", plate->picture.png);
    return plate;
}

const char *album_picture_name(struct arena *arena, const char *kind, struct bytes png)
{
    unsigned char hash[crypto_generichash_BYTES_MIN];

    crypto_generichash(hash, sizeof hash, (const unsigned char *)png.data, png.length, NULL, 0);
    return arena_printf(arena, "%s-%s.png", kind, text_hex(arena, hash, 4));
}

static const struct plate *draw(struct album *album, struct window window,
                                const struct theatre *theatre, struct error *err)
{
    struct plate plate = {.theatre = theatre};

    if (!picture_draw(album->arena, album->paintbox, album->report->view,
                      (struct frame){window, WIDTH, album->shown}, &plate.picture, err))
        return NULL;
    plate.name = album_picture_name(album->arena, theatre ? "map" : "overview", plate.picture.png);
    return keep(album, plate);
}

static const struct plate *theatre_plate(struct album *album, const struct theatre *theatre,
                                         struct error *err)
{
    const struct plate *plate = index_get_number(&album->theatres, theatre->number);

    if (!plate) {
        plate = draw(album, theatre->window, theatre, err);
        index_put_number(album->arena, &album->theatres, theatre->number, plate);
    }
    return plate;
}

static bool need_overview(struct album *album, struct error *err)
{
    const struct view *view = album->report->view;
    const struct grid *grid = &view->setting->map.grid;
    struct window window = {0};

    if (album->overview)
        return true;
    if (MAX(grid->width, grid->height) > LARGEST_OVERVIEW)
        window = picture_surroundings(view, OVERVIEW_RIM);
    album->overview = draw(album, window, NULL, err);
    return album->overview;
}

static const struct plate *field_plate(struct album *album, const struct scene *scene,
                                       struct error *err)
{
    const struct plate *kept = index_get_number(&album->fields, scene->event->at);
    struct plate plate = {.scene = scene};

    if (kept)
        return kept;
    if (!picture_draw_field(album->arena, album->paintbox, album->report->view, scene,
                            &plate.picture, err))
        return NULL;
    plate.name = album_picture_name(album->arena, "field", plate.picture.png);
    kept = keep(album, plate);
    index_put_number(album->arena, &album->fields, scene->event->at, kept);
    return kept;
}

static bool was_there(const struct album *album, const struct index *command, int cell)
{
    EACH (event, album->report->view->side->events)
        if (event->at == cell && event->force && index_get(command, event->force))
            return true;
    return false;
}

/* The reader's own come first. */
static bool choose_fields(struct album *album, const struct index *command, plate_list *fields,
                          struct error *err)
{
    for (int own = 1; own >= 0; own--) {
        EACH (scene, album->scenes) {
            if (fields->count == MOST_FIELDS || was_there(album, command, scene->event->at) != own)
                continue;

            const struct plate *plate = field_plate(album, scene, err);

            if (!plate)
                return false;
            list_add(album->arena, fields, plate);
        }
    }
    return true;
}

bool album_choose(struct album *album, const struct index *command, size_t room, plate_list *plates,
                  struct error *err)
{
    theatre_list theatres =
        theatres_of(album->arena, &album->report->theatres, command, MOST_THEATRES);
    bool whole = theatres.at[0]->whole;
    plate_list fields = {0};

    if ((!whole && !need_overview(album, err)) || !choose_fields(album, command, &fields, err))
        return false;

    size_t bytes = whole ? 0 : album->overview->picture.png.length;

    /* The first field comes before a second theatre, and the others after all. */
    if (fields.count)
        bytes += fields.at[0]->picture.png.length;
    EACH (theatre, theatres) {
        const struct plate *plate = theatre_plate(album, theatre, err);

        if (!plate)
            return false;
        if (plates->count && bytes + plate->picture.png.length > room)
            break;
        bytes += plate->picture.png.length;
        list_add(album->arena, plates, plate);
    }
    if (!whole)
        list_add(album->arena, plates, album->overview);
    for (int i = 0; i < fields.count; i++) {
        bytes += i ? fields.at[i]->picture.png.length : 0;
        if (!i || bytes <= room)
            list_add(album->arena, plates, fields.at[i]);
    }
    return true;
}

bool album_close(struct album *album, struct error *err)
{
    struct plate plate = {0};

    if (!picture_draw_key(album->arena, album->paintbox, album->report->view,
                          (struct frame){.width = WIDTH, .key = album->shown}, &plate.picture, err))
        return false;
    plate.name = album_picture_name(album->arena, "legend", plate.picture.png);
    album->legend = keep(album, plate);
    return true;
}

static void describe(struct arena *arena, const struct plate *plate, cJSON *json)
{
    const struct theatre *theatre = plate->theatre;

    json_add_text(json, "source", letter_picture_url(arena, plate->name));
    json_add_bool(json, "overview", !theatre);
    json_add_text(json, "around",
                  theatre && !theatre->whole && theatre->place ? theatre->place->id : NULL);
}

void album_describe(struct arena *arena, const struct album *album, plate_list plates, cJSON *data)
{
    const struct view *view = album->report->view;
    cJSON *maps = json_add_array(data, "maps");
    cJSON *fields = json_add_array(data, "fields");

    EACH (plate, plates) {
        cJSON *json = json_add_object(plate->scene ? fields : maps, NULL);

        describe(arena, plate, json);
        if (plate->scene)
            json_add_text(json, "title", scene_title(arena, view, plate->scene));
    }
    describe(arena, album->legend, json_add_object(data, "legend"));
    json_add_text(data, "colour", picture_colour_of(arena, album->paintbox, view));
}

static const char *embed(struct arena *arena, const struct plate *plate, const char *html)
{
    const char *url = arena_printf(arena, "\"%s\"", letter_picture_url(arena, plate->name));
    const char *found = strstr(html, url);
    struct bytes png = plate->picture.png;
    size_t size = sodium_base64_ENCODED_LEN(png.length, sodium_base64_VARIANT_ORIGINAL);

    if (!found)
        return html;
    return arena_printf(arena, "%.*s\"data:image/png;base64,%s\"%s", (int)(found - html), html,
                        sodium_bin2base64(arena_alloc(arena, size), size,
                                          (const unsigned char *)png.data, png.length,
                                          sodium_base64_VARIANT_ORIGINAL),
                        found + strlen(url));
}

const char *album_embed(struct arena *arena, const struct album *album, plate_list plates,
                        const char *html)
{
    EACH (plate, plates)
        html = embed(arena, plate, html);
    return embed(arena, album->legend, html);
}
