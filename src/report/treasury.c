/* A side's money and what it can buy, for its report. */
#include "report/writer.h"

#include "base/text.h"
#include "report/dispatches.h"
#include "world/levy.h"

static void add_regions(const struct writer *writer, cJSON *json)
{
    text_list regions = {0};

    EACH (known, writer->view->regions) {
        const char *pillaged =
            known.pillaged_until > writer->view->turn
                ? arena_printf(writer->arena, " (pillaged: nothing until after turn %d)",
                               known.pillaged_until)
                : "";

        if (known.region->tax)
            list_add(writer->arena, &regions,
                     arena_printf(writer->arena, "%s %d%s", known.region->id, known.region->tax,
                                  pillaged));
    }
    json_add_text(json, "regions", text_join(writer->arena, regions, ", "));
}

static void add_levies(const struct writer *writer, cJSON *json)
{
    const struct setting *setting = writer->setting;
    cJSON *levies = json_add_array(json, "levies");
    struct index priced = {0};
    text_list prices = {0};

    EACH (holding, writer->side->holdings) {
        const struct place *place = holding->place;
        fixed left =
            place->levy - (levy_renews(setting, writer->view->turn + 1) ? 0 : holding->levied);
        text_list types = {0};

        EACH (type, place->recruits) {
            if (!levy_offers(setting, writer->side->id, place, type) || levy_share(type) > left)
                continue;
            list_add(writer->arena, &types, type->name);
            index_put(writer->arena, &priced, type->name, type);
        }
        if (!types.count)
            continue;

        cJSON *entry = json_add_object(levies, NULL);

        json_add_text(entry, "place", place->id);
        json_add_text(entry, "types", text_join(writer->arena, types, ", "));
        json_add_fixed(entry, "levy", left);
    }
    EACH (type, setting->rules.units)
        if (index_get(&priced, type.name))
            list_add(writer->arena, &prices,
                     arena_printf(writer->arena, "%s %d (levy %s)", type.name, type.price,
                                  fixed_text(writer->arena, levy_share(&type))));
    json_add_text(json, "prices", text_join(writer->arena, prices, ", "));
}

void write_treasury(const struct writer *writer, cJSON *data)
{
    if (!writer->setting->money)
        return;

    struct budget budget = view_budget(writer->view, writer->view->turn + 1);
    cJSON *json = json_add_object(data, "money");
    int last_turn = writer->setting->victory.last_turn;

    /* The war will be over before it. */
    if (writer->side->result != RESULT_PLAYING || (last_turn && budget.turn > last_turn))
        budget = (struct budget){0};
    json_add_fixed(json, "treasury", for_reading(writer->side->treasury));
    json_add_int(json, "pay_day", budget.turn);
    json_add_fixed(json, "taxes", budget.taxes);
    json_add_fixed(json, "upkeep", for_reading(budget.upkeep));
    json_add_bool(json, "short", budget.upkeep > writer->side->treasury + budget.taxes);
    add_regions(writer, json);
    add_levies(writer, json);
}
