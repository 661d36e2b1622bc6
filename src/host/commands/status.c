/* How a campaign stands, for its game masters and for the rest. */
#include "host/commands/handlers.h"

#include "base/text.h"
#include "host/clerk.h"
#include "world/state.h"

struct census {
    const struct world *world;
    struct roll roll;
    struct index expected; /* by seat */
    struct index teams;    /* by side, a seat_list */
    struct index bots;
    const char *own_side; /* of a game master who also plays */
};

static bool takes_orders(const struct campaign *campaign)
{
    return campaign->status != CAMPAIGN_FORMING && !campaign->withheld &&
           !orders_are_fixed(campaign);
}

static bool take_census(struct call *call, struct census *census)
{
    struct job *job = call->job;

    *census = (struct census){takes_nothing(call) ? job_world(job, call->campaign) : NULL,
                              roll_call(job, call->campaign),
                              .bots = bot_sides_in(job->arena, job->store, call->campaign->id)};
    if (!census->world)
        return false;

    seat_list expected = takes_orders(call->campaign)
                             ? clerk_expected(job, call->campaign, &census->roll, census->world)
                             : (seat_list){0};

    EACH (seat, expected)
        index_put_number(job->arena, &census->expected, seat->id, seat);
    EACH (seat, census->roll.seats) {
        seat_list *team = index_get(&census->teams, seat->side ? seat->side : "");

        if (seat->side && call->seat && text_equal(seat->address, call->seat->address))
            census->own_side = seat->side;
        team = team ? team : NEW(job->arena, seat_list);
        list_add(job->arena, team, seat);
        index_put(job->arena, &census->teams, seat->side ? seat->side : "", team);
    }
    return true;
}

/* With "", the game masters and the observers. */
static seat_list team_of(const struct census *census, const char *side)
{
    const seat_list *team = index_get(&census->teams, side);

    return team ? *team : (seat_list){0};
}

/* Who owes orders tells who still has a force, so a barred game master sees only his own side's. */
static bool is_veiled(const struct call *call, const struct census *census, const char *side)
{
    return side && call->seat && call->seat->barred && !text_equal(side, census->own_side);
}

static const char *progress_of(const struct call *call, const struct census *census,
                               const struct seat *seat)
{
    int turn = open_turn(call->campaign);

    if (seat->role != ROLE_PLAYER)
        return seat->role == ROLE_MASTER ? "game master" : "observer";
    if (is_veiled(call, census, seat->side))
        return "plays";
    if (seat->waiting == turn)
        return "asks to WAIT";
    if (seat->ready == turn)
        return "READY";
    if (!owes_orders(call->campaign, seat))
        return "has sent orders";
    return index_get_number(&census->expected, seat->id) ? "owes orders" : "owes nothing";
}

static const char *standing_of(const struct call *call, const struct census *census,
                               const struct seat *seat)
{
    struct arena *arena = call->job->arena;
    text_list notes = {0};

    if (seat->leader)
        list_add(arena, &notes, "leader");
    list_add(arena, &notes, progress_of(call, census, seat));
    if (seat->absent_until > call->job->now)
        list_add(arena, &notes,
                 arena_printf(arena, "away until %s", time_for_caller(call, seat->absent_until)));
    if (seat->missed && !is_veiled(call, census, seat->side))
        list_add(arena, &notes, arena_printf(arena, "deadlines missed in a row: %d", seat->missed));
    if (is_vacant(call->campaign, seat))
        list_add(arena, &notes, "seat on offer");
    if (seat->unreachable)
        list_add(arena, &notes, "unreachable");
    if (seat->barred)
        list_add(arena, &notes, "barred");
    return text_join(arena, notes, ", ");
}

static void say_turn(struct call *call)
{
    const struct campaign *campaign = call->campaign;

    say(call, "%s is %s, after %d turn%s.%s%s", campaign->name,
        campaign_status_names[campaign->status], campaign->turn, plural(campaign->turn),
        campaign->locked ? " Orders are locked." : "",
        campaign->withheld ? " The last turn's reports wait for RELEASE." : "");
    say_deadline(call);
}

static const char *file_of(const struct call *call, const struct census *census, const char *side)
{
    if (is_veiled(call, census, side))
        return "its orders are hidden from you";
    return orders_on_file(call->job->arena, call->job->store, call->campaign, side).count
               ? "orders on file"
               : "no orders yet";
}

bool run_status(struct call *call)
{
    struct job *job = call->job;
    struct census census;
    text_list owing = {0};
    text_list bouncing = {0};

    if (!take_census(call, &census))
        return false;
    say_turn(call);
    EACH (seat, census.roll.seats) {
        if (index_get_number(&census.expected, seat->id) && owes_orders(call->campaign, seat) &&
            !is_veiled(call, &census, seat->side))
            list_add(job->arena, &owing, seat->name);
        if (seat->unreachable)
            list_add(job->arena, &bouncing, seat->address);
    }
    if (owing.count)
        say(call, "Owing orders: %s.", text_join(job->arena, owing, ", "));
    if (bouncing.count)
        say(call, "Mail bounces from: %s.", text_join(job->arena, bouncing, ", "));
    EACH (side, census.world->setting->sides) {
        seat_list team = team_of(&census, side.id);

        say(call, "%s: %s%s%s.", side.id,
            index_get(&census.bots, side.id) ? "a bot plays it; " : "",
            team.count ? "" : "no player; ", file_of(call, &census, side.id));
        EACH (seat, team)
            say(call, "  %s, %s: %s.", seat->name, seat->address, standing_of(call, &census, seat));
    }

    seat_list others = team_of(&census, "");

    EACH (seat, others)
        say(call, "%s, %s: %s.", seat->name, seat->address, standing_of(call, &census, seat));
    return true;
}

/* Nothing of another side's players, since even their silence would be worth knowing. */
bool run_own_status(struct call *call)
{
    struct census census;

    if (!take_census(call, &census))
        return false;
    say_turn(call);

    seat_list team = call->seat->side ? team_of(&census, call->seat->side) : (seat_list){0};

    EACH (seat, team)
        say(call, "%s%s: %s.", seat->name, seat->id == call->seat->id ? " (you)" : "",
            standing_of(call, &census, seat));
    return true;
}

static const char *names_in(struct arena *arena, seat_list seats, enum role role)
{
    text_list names = {0};

    EACH (seat, seats)
        if (seat->role == role)
            list_add(arena, &names,
                     arena_printf(arena, "%s%s%s", seat->name, seat->leader ? " (leader)" : "",
                                  seat->barred ? " (barred)" : ""));
    return names.count ? text_join(arena, names, ", ") : "nobody";
}

bool run_players(struct call *call)
{
    struct arena *arena = call->job->arena;
    struct census census;

    if (!take_census(call, &census))
        return false;
    EACH (side, census.world->setting->sides)
        say(call, "%s: %s%s.", side.name, names_in(arena, team_of(&census, side.id), ROLE_PLAYER),
            index_get(&census.bots, side.id) ? ", and a bot" : "");
    say(call, "Game masters: %s.", names_in(arena, team_of(&census, ""), ROLE_MASTER));
    say(call, "Observers: %s.", names_in(arena, team_of(&census, ""), ROLE_OBSERVER));
    return true;
}
