#include "host/standing.h"

#include "base/text.h"
#include "report/dispatches.h"

static row_id leader_of(const struct roll *roll, const char *side)
{
    EACH (seat, roll->seats)
        if (seat->leader && text_equal(seat->side, side))
            return seat->id;
    return 0;
}

credit_list standing_earned(struct arena *arena, const struct roll *roll, const struct world *world)
{
    credit_list credits = {0};

    EACH (event, world->events) {
        if (!text_starts(event->rule, "laurels."))
            continue;

        row_id seat = commission_of(roll, event->force).commander;

        seat = seat ? seat : leader_of(roll, setting_side_id(world->setting, event->side));
        if (seat)
            list_add(arena, &credits, (struct credit){seat, event_fact(event, "laurels")->number});
    }
    return credits;
}

static int best_first(const void *left, const void *right)
{
    const struct credit *a = left;
    const struct credit *b = right;

    return a->laurels != b->laurels ? COMPARE(b->laurels, a->laurels) : COMPARE(a->seat, b->seat);
}

void standing_describe(struct arena *arena, const struct edition *edition, int side, cJSON *data)
{
    seat_list team = roll_of_side(&edition->roll, setting_side_id(edition->world->setting, side));
    cJSON *list = json_add_array(data, "standing");
    credit_list sums = {0};

    EACH (seat, team) {
        struct credit sum = {.seat = seat->id};

        EACH (credit, edition->credits)
            sum.laurels += credit.seat == seat->id ? credit.laurels : 0;
        if (sum.laurels)
            list_add(arena, &sums, sum);
    }
    list_sort(&sums, best_first);
    for (int i = 0; i < sums.count; i++) {
        cJSON *json = json_add_object(list, NULL);

        json_add_text(json, "name", name_of_seat(&edition->roll, sums.at[i].seat));
        json_add_fixed(json, "earned", for_reading(sums.at[i].laurels));
        json_add_bool(json, "last", i + 1 == sums.count);
    }
    json_add_bool(data, "has_standing", sums.count);
}
