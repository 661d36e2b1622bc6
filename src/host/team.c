#include "host/team.h"

#include "base/text.h"
#include "world/state.h"

#include <string.h>

enum { LONGEST_PLAYER_NAME = 40 };

struct roll roll_call(struct job *job, const struct campaign *campaign)
{
    struct roll roll = {seats_in(job->arena, job->store, campaign->id),
                        .commissions = commissions_in(job->arena, job->store, campaign->id)};

    EACH (seat, roll.seats) {
        index_put_number(job->arena, &roll.by_id, seat->id, seat);
        if (!seat->side)
            continue;
        if (!index_get(&roll.by_side, seat->side))
            index_put(job->arena, &roll.by_side, seat->side, NEW(job->arena, seat_list));

        seat_list *team = index_get(&roll.by_side, seat->side);

        list_add(job->arena, team, seat);
    }
    return roll;
}

seat_list roll_of_side(const struct roll *roll, const char *side)
{
    const seat_list *team = side ? index_get(&roll->by_side, side) : NULL;

    return team ? *team : (seat_list){0};
}

struct commission commission_of(const struct roll *roll, const char *force)
{
    const struct commission *commission = index_get(&roll->commissions, force);

    return commission ? *commission : (struct commission){0};
}

const char *name_of_seat(const struct roll *roll, row_id seat)
{
    const struct seat *found = index_get_number(&roll->by_id, seat);

    return found ? found->name : NULL;
}

bool rank_over(const struct roll *roll, const struct seat *seat, const char *force, enum rank *rank)
{
    *rank = RANK_LEADER;
    if (seat->leader || !force)
        return seat->leader;

    struct commission commission = commission_of(roll, force);

    *rank = commission.commander == seat->id ? RANK_COMMANDER : RANK_DEPUTY;
    return commission.commander == seat->id || commission.deputy == seat->id ||
           !commission.commander;
}

struct seat *roll_find(struct job *job, const struct roll *roll, const char *typed, bool by_address)
{
    const char *key = text_fold(job->arena, typed);
    const char *address = text_lower(job->arena, typed);
    struct seat *found = NULL;
    const char *fuller = NULL; /* "Ann Lee" for "Ann" */
    text_list names = {0};

    EACH (seat, roll->seats) {
        const char *name = text_fold(job->arena, seat->name);

        if (text_equal(name, key))
            return seat;
        if (!fuller && text_starts(name, key) && name[strlen(key)] == ' ')
            fuller = seat->name;
        /* Of one person's two seats, the player's. */
        if (by_address && text_equal(seat->address, address) &&
            (!found || seat->role == ROLE_PLAYER))
            found = seat;
        list_add(job->arena, &names, seat->name);
    }
    if (found)
        return found;
    typed = text_excerpt(job->arena, typed, LONGEST_NAME);

    const char *hint = fuller ? arena_printf(job->arena, "; did you mean \"%s\"?", fuller)
                              : text_suggest(job->arena, typed, names);

    if (strchr(typed, '@') || !*hint)
        hint = by_address ? "; STATUS lists who has" : "; PLAYERS lists who is";
    return by_address ? fail_null(job->err, "%s has no seat here%s", typed, hint)
                      : fail_null(job->err, "nobody here is called \"%s\"%s", typed, hint);
}

bool check_name(struct job *job, const struct roll *roll, const struct setting *setting,
                const struct seat *seat, const char *name)
{
    static const char *const reserved[] = {"all", "gm",        "none",        "team",
                                           "me",  "anonymous", "the operator"};
    const char *key = text_fold(job->arena, name);
    bool taken = index_get(&setting->side_names, key);

    if (!*key || strpbrk(name, "@:,;<>#") ||
        !text_equal(name, text_excerpt(job->arena, name, LONGEST_PLAYER_NAME)))
        return fail(job->err, "a name has up to %d characters, and none of @ : , ; < > #",
                    LONGEST_PLAYER_NAME);
    for (int i = 0; i < COUNT_OF(reserved); i++)
        taken = taken || text_equal(key, reserved[i]);
    taken = taken || (seat->role != ROLE_MASTER && text_starts(key, "game master"));
    EACH (other, roll->seats)
        taken =
            taken || (other->id != seat->id && text_equal(text_fold(job->arena, other->name), key));
    return !taken || fail(job->err, "that name is taken; choose another");
}

seat_list players_expected(struct job *job, const struct roll *roll, const struct world *world)
{
    struct index commanding = {0};
    seat_list expected = {0};

    EACH (force, world->forces) {
        struct commission commission = commission_of(roll, force->id);
        const struct seat *commander = index_get_number(&roll->by_id, commission.commander);

        /* The deputy answers for a commander who is away. */
        if (commander && !force->arrives)
            index_put_number(job->arena, &commanding,
                             commander->absent_until > job->now ? commission.deputy : commander->id,
                             force);
    }
    EACH (seat, roll->seats) {
        int side;

        if (seat->role == ROLE_PLAYER && seat->absent_until <= job->now &&
            (seat->leader || index_get_number(&commanding, seat->id)) &&
            setting_find_side(world->setting, seat->side, &side, job->err) &&
            world->sides.at[side]->result == RESULT_PLAYING)
            list_add(job->arena, &expected, seat);
    }
    return expected;
}

/* The force that the event formed, or NULL. */
static const char *offshoot_of(const struct event *event)
{
    const char *other = NULL;
    bool formed = false;

    if ((text_equal(event->rule, "unit.detach") || text_equal(event->rule, "army.drop")) &&
        event_fact(event, "unit"))
        return event_fact(event, "other")->text;
    if (!text_equal(event->rule, "unit.regroup"))
        return NULL;
    EACH (fact, event->facts) {
        if (text_equal(fact.name, "other"))
            other = fact.value.text;
        else if (text_equal(fact.name, "result"))
            formed = text_equal(fact.value.text, "split") || text_equal(fact.value.text, "dropped");
    }
    return formed ? other : NULL;
}

void commissions_inherit(struct arena *arena, struct roll *roll, const struct world *world)
{
    EACH (event, world->events)
        if (roll->commissions.used && offshoot_of(event))
            index_put(arena, &roll->commissions, offshoot_of(event),
                      index_get(&roll->commissions, event->force));
}

void commissions_save_inherited(struct job *job, const struct campaign *campaign,
                                const struct roll *roll, const struct world *world)
{
    EACH (event, world->events)
        if (roll->commissions.used && offshoot_of(event))
            commission_set(job->store, campaign->id, offshoot_of(event),
                           commission_of(roll, offshoot_of(event)));
}
