/* What the rulebook says of close combat, beyond the ruleset's own keys. */
#include "report/rulebook_data.h"

#include "base/text.h"

/* The columns are too narrow for names, so each troop type has a letter. */
static const char *letter_of(const struct book *book, enum troop_type type)
{
    return arena_printf(book->arena, "%c", 'a' + (int)type - KNIGHT_FOOT);
}

static cJSON *add_by_troop(const struct book *book, cJSON *tables, const char *name)
{
    cJSON *rows = add_table(tables, name, 0, 0);

    for (enum troop_type type = KNIGHT_FOOT; type < TROOP_TYPES; type++)
        json_add_text(json_get(json_get(tables, name), "heads"), NULL, letter_of(book, type));
    return rows;
}

static void add_cells(cJSON *rows, const char *head, const int *numbers, int count)
{
    cJSON *cells = add_row(rows, head);

    for (int i = 0; i < count; i++)
        json_add_int(cells, NULL, numbers[i]);
}

static void add_tables(const struct book *book, cJSON *tables)
{
    const struct melee_rules *rules = &book->rules->melee;
    cJSON *factors = add_by_troop(book, tables, "factors");
    cJSON *weapons = add_by_troop(book, tables, "weapons");
    cJSON *troops = add_table(tables, "troops", 0, 0);
    cJSON *classes = add_table(tables, "classes", 0, 0);
    cJSON *hits = add_table(tables, "hits", 0, 0);

    for (enum troop_type type = KNIGHT_FOOT; type < TROOP_TYPES; type++) {
        const struct troop_row *row = &rules->troops[type];

        add_cells(factors,
                  arena_printf(book->arena, "%s %s", letter_of(book, type), troop_type_names[type]),
                  row->factors.at, row->factors.count);
        add_cells(troops, troop_type_names[type], (const int[]){row->stands, row->price}, 2);
    }
    EACH (weapon, rules->weapons)
        add_cells(weapons, weapon.name, weapon.factors.at, weapon.factors.count);
    for (enum morale_class class = MORALE_A; class <= MORALE_E; class ++) {
        const struct class_row *row = &rules->classes[class];

        add_cells(classes, morale_class_names[class],
                  (const int[]){rules->options.early_wear ? row->worn_early : row->worn, row->needs,
                                row->price},
                  3);
    }
    for (int i = 0; i < rules->strike.hits.count; i++)
        add_cells(hits, arena_printf(book->arena, "%d", i + 1), &rules->strike.hits.at[i], 1);
}

static void add_units(const struct book *book, cJSON *data)
{
    struct arena *arena = book->arena;
    text_list fierce = {0};
    text_list limited = {0};
    text_list dismounting = {0};

    EACH (type, book->rules->units) {
        const struct harness *harness = &type.harness;

        if (harness->fierce)
            list_add(arena, &fierce, type.name);
        if (harness->limit)
            list_add(arena, &limited, arena_printf(arena, "%d of %s", harness->limit, type.name));
        if (harness->on_foot)
            list_add(arena, &dismounting,
                     arena_printf(arena, "%s %sas %s", type.name,
                                  harness->dismounted ? "always " : "",
                                  troop_type_names[harness->on_foot]));
    }
    json_add_text(data, "fierce_units", text_series(arena, fierce, " and "));
    json_add_text(data, "limited_units", text_series(arena, limited, " and "));
    json_add_text(data, "dismounting_units", text_series(arena, dismounting, " and "));
}

void book_add_melee(const struct book *book, cJSON *data)
{
    const struct melee_rules *rules = &book->rules->melee;
    enum water usual = water_counts_as(book->rules, NO_WATER);

    if (!rules_have_melee(book->rules))
        return;

    cJSON *causes = json_add_array(data, "check_causes");

    for (int i = 0; i < rules->morale.order.count; i++) {
        cJSON *cause = json_add_object(causes, NULL);

        json_add_bool(
            cause, arena_printf(book->arena, "is_%s", check_cause_names[rules->morale.order.at[i]]),
            true);
        json_add_bool(cause, "last", i == rules->morale.order.count - 1);
    }
    json_add_int(data, "support_reach", support_reach(rules));
    json_add_bool(data, "terrain_chosen", melee_chooses_terrain(rules));
    json_add_text(
        data, "piece_size",
        arena_printf(book->arena, "%d by %d", rules->terrain.size[0], rules->terrain.size[1]));
    json_add_text(data, "usual_water", usual ? water_names[usual] : NULL);
    add_tables(book, json_get(data, "tables"));
    add_units(book, data);
}
