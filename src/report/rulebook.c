#include "report/rulebook.h"

#include "base/text.h"
#include "report/markdown.h"
#include "report/report.h"
#include "report/rulebook_data.h"
#include "world/rules_fields.h"

/* A longer list of sides, conditions, places or regions would drown the rules, and is left out. */
enum { MOST_LISTED = 200, MONTHS = 12 };

static const char *side_name(const struct book *book, int side)
{
    return side == NOBODY ? NULL : book->setting->sides.at[side].name;
}

static const char *place_series(const struct book *book, place_list places)
{
    text_list ids = {0};

    EACH (place, places)
        list_add(book->arena, &ids, place->id);
    return text_series(book->arena, ids, " and ");
}

static void add_months(const struct book *book, cJSON *data)
{
    const struct rules *rules = book->rules;
    int lifts_in = rules->supply.devastation.lifts_in;
    cJSON *json = json_add_object(data, "named");
    text_list winter = {0};
    text_list pay_days = {0};

    EACH (month, rules->calendar.winter)
        list_add(book->arena, &winter, report_month(month));
    for (int month = 1; rules->money.months && month <= MONTHS; month += rules->money.months)
        list_add(book->arena, &pay_days, report_month(month));
    json_add_text(json, "winter", text_series(book->arena, winter, " and "));
    json_add_text(json, "pay_days", text_series(book->arena, pay_days, " and "));
    json_add_text(json, "lifts_in", lifts_in ? report_month(lifts_in) : NULL);
    json_add_text(json, "levy",
                  rules->money.levy_month ? report_month(rules->money.levy_month) : NULL);
    json_add_bool(data, "monthly", rules->calendar.turns_per_month == 1);
}

static void add_supreme_hqs(const struct book *book, cJSON *named)
{
    text_list names = {0};

    EACH (type, book->rules->units)
        if (type.supreme)
            list_add(book->arena, &names, type.name);
    json_add_text(named, "supreme", text_series(book->arena, names, " or "));
}

/* The list to fill, or NULL if it would be too long; then `unlisted` has its length. */
static cJSON *add_list(cJSON *scenario, const char *key, int count)
{
    json_add_int(json_get(scenario, "unlisted"), key, count > MOST_LISTED ? count : 0);
    return count > MOST_LISTED ? NULL : json_add_array(scenario, key);
}

static void add_victory(const struct book *book, cJSON *scenario)
{
    const struct victory *victory = &book->setting->victory;
    cJSON *list = add_list(scenario, "conditions", victory->conditions.count);

    json_add_int(scenario, "laurels_per_point", victory->laurels_per_point);
    json_add_bool(scenario, "can_be_won", victory->possible);
    json_add_int(scenario, "last_turn", victory->last_turn);
    json_add_text(scenario, "last_date",
                  victory->last_turn ? report_date(book->arena, book->setting, victory->last_turn)
                                     : NULL);
    for (int i = 0; list && i < victory->conditions.count; i++) {
        const struct condition *condition = &victory->conditions.at[i];
        cJSON *json = json_add_object(list, NULL);

        json_add_text(json, "side", side_name(book, condition->side));
        json_add_text(json, "hold", place_series(book, condition->hold));
        json_add_int(json, "points", condition->points);
        json_add_int(json, "least_laurels", condition->laurels);
        json_add_int(json, "morale", condition->morale);
        json_add_int(json, "enemy_morale_below", condition->enemy_morale + 1);
    }
}

static void add_land(const struct book *book, cJSON *scenario)
{
    const struct setting *setting = book->setting;
    cJSON *places = add_list(scenario, "places", setting->places.count);
    cJSON *regions = add_list(scenario, "regions", setting->regions.count);

    for (int i = 0; places && i < setting->places.count; i++)
        book_add_record(book, json_add_object(places, NULL), &place_record, &setting->places.at[i]);
    for (int i = 0; regions && i < setting->regions.count; i++) {
        const struct region *region = &setting->regions.at[i];
        cJSON *json = json_add_object(regions, NULL);

        json_add_text(json, "id", region->id);
        json_add_text(json, "owner", side_name(book, region->first_owner));
        json_add_int(json, "tax", region->tax);
        json_add_text(json, "places", place_series(book, region->places));
    }
}

static void add_scenario(const struct book *book, cJSON *data)
{
    const struct setting *setting = book->setting;
    const struct map *map = &setting->map;
    cJSON *scenario = json_add_object(data, "scenario");

    json_add_object(scenario, "unlisted");
    json_add_text(scenario, "title", setting->title);
    json_add_text(scenario, "first_date", report_date(book->arena, setting, 1));
    json_add_bool(scenario, "squares", map->grid.shape == GRID_SQUARE);
    json_add_text(scenario, "first_cell", map_label(map, 0));
    json_add_text(scenario, "last_cell", map_label(map, grid_size(&map->grid) - 1));

    cJSON *sides = add_list(scenario, "sides", setting->sides.count);

    for (int i = 0; sides && i < setting->sides.count; i++) {
        cJSON *json = json_add_object(sides, NULL);

        json_add_text(json, "name", setting->sides.at[i].name);
        json_add_text(json, "people", setting->sides.at[i].people);
    }
    add_victory(book, scenario);
    add_land(book, scenario);
}

const char *rulebook_write(struct arena *arena, const struct templates *templates,
                           const struct setting *setting, cJSON *data, struct error *err)
{
    struct book book = {arena, setting, &setting->rules};

    book_add_record(&book, data, &rules_record, book.rules);
    book_add_presets(&book, data);
    book_add_scope(&book, data);
    book_add_tables(&book, data);
    book_add_melee(&book, data);
    add_months(&book, data);
    add_supreme_hqs(&book, json_get(data, "named"));
    add_scenario(&book, data);

    const char *text = templates_render(arena, templates, "rulebook", data, err);

    return text ? markdown_lay_out(arena, text) : NULL;
}
