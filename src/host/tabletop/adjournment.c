#include "host/tabletop/adjournment.h"

#include "base/text.h"
#include "host/post.h"
#include "host/secrets.h"
#include "host/tabletop/briefs.h"

/* A side that a bot plays has nobody to bring to the table, even if it has a player too. */
static const bool *peopled_sides(struct job *job, const struct campaign *campaign,
                                 const struct setting *setting)
{
    bool *peopled = arena_array(job->arena, (size_t)setting->sides.count, sizeof *peopled);
    struct index bots = bot_sides_in(job->arena, job->store, campaign->id);
    seat_list players = seats_in_role(job, campaign, ROLE_PLAYER, NULL);
    struct index played = {0};

    EACH (seat, players)
        index_put(job->arena, &played, seat->side, seat);
    for (int side = 0; side < setting->sides.count; side++)
        peopled[side] = index_get(&played, setting_side_id(setting, side)) &&
                        !index_get(&bots, setting_side_id(setting, side));
    return peopled;
}

struct results *adjournment_results(struct job *job, const struct campaign *campaign,
                                    const struct setting *setting)
{
    struct results *results = NEW(job->arena, struct results);
    table_battles battles = battles_of(job->arena, job->store, campaign->id, open_turn(campaign));

    *results = (struct results){job->arena, setting, .least = campaign->tabletop};
    if (results->least)
        results->peopled = peopled_sides(job, campaign, setting);
    EACH (battle, battles)
        if (battle.result)
            list_add(job->arena, &results->known,
                     (struct known_result){battle.mark, .text = battle.result});
    return results;
}

static int by_cell(const void *a, const void *b)
{
    return (*(const struct engagement *const *)a)->at - (*(const struct engagement *const *)b)->at;
}

struct adjournment adjournment_draft(struct job *job, struct campaign *campaign,
                                     const struct world *world, struct results *results)
{
    struct adjournment adjournment = {0};

    list_sort(&results->tabletop.awaited, by_cell);
    EACH (battle, results->tabletop.awaited) {
        int number = ++campaign->battles;

        list_add(
            job->arena, &adjournment.battles,
            (struct table_battle){number, open_turn(campaign), battle->mark,
                                  .title = engagement_title(job->arena, results->setting, battle)});
        briefs_draft(job, campaign, world, battle, number, &adjournment.briefs);
    }
    return adjournment;
}

table_battles adjournment_awaited(struct job *job, const struct campaign *campaign)
{
    table_battles awaited = {0};

    if (!campaign->adjourned)
        return awaited;

    table_battles battles = battles_of(job->arena, job->store, campaign->id, open_turn(campaign));

    EACH (battle, battles)
        if (!battle.result)
            list_add(job->arena, &awaited, battle);
    return awaited;
}

const char *battle_numbers(struct arena *arena, table_battles battles)
{
    text_list numbers = {0};

    EACH (battle, battles)
        list_add(arena, &numbers, arena_printf(arena, "%d", battle.number));
    return arena_printf(arena, "battle%s %s", numbers.count > 1 ? "s" : "",
                        text_series(arena, numbers, " and "));
}

bool adjournment_is_settled(struct job *job, const struct campaign *campaign)
{
    table_battles awaited = adjournment_awaited(job, campaign);

    return !awaited.count ||
           fail(job->err, "turn %d has closed already, and waits for a RESULT or a ROLL for %s",
                open_turn(campaign), battle_numbers(job->arena, awaited));
}

const char *battle_entry(struct arena *arena, struct table_battle battle)
{
    return arena_printf(arena, "Battle %d at %s: %s.", battle.number, battle.title,
                        battle.result ? battle.result : "its result is taken back");
}

/* One who is barred learns only their numbers, by which he can have them rolled. */
static bool tell_masters(struct job *job, const struct campaign *campaign, bool as_reminder)
{
    seat_list masters = seats_in_role(job, campaign, ROLE_MASTER, NULL);
    seat_list barred = {0};
    cJSON *more = json_object(job->arena);

    EACH (seat, masters) {
        if (seat->barred)
            list_add(job->arena, &barred, seat);
        else if (!briefs_send(job, campaign, seat, as_reminder))
            return false;
    }
    json_add_text(more, "tabletop", battle_numbers(job->arena, adjournment_awaited(job, campaign)));
    return post_circular(job, campaign, barred, (struct circular){"memo", .more = more});
}

static void withdraw(struct job *job, const struct campaign *campaign)
{
    table_battles battles = battles_of(job->arena, job->store, campaign->id, 0);

    EACH (battle, battles)
        if (!battle.result)
            battle_drop(job->store, campaign->id, battle.number);
    briefs_drop(job->store, campaign->id);
    outgoing_drop(job->store, campaign->id, "brief", 0);
}

bool adjournment_post(struct job *job, const struct campaign *campaign,
                      const struct adjournment *adjournment)
{
    seat_list players = seats_in_role(job, campaign, ROLE_PLAYER, NULL);

    withdraw(job, campaign);
    outgoing_drop(job->store, campaign->id, "notice", open_turn(campaign));
    EACH (battle, adjournment->battles)
        battle_save(job->store, campaign->id, battle);
    EACH (brief, adjournment->briefs)
        brief_add(job->store, campaign->id, brief);
    EACH (seat, players)
        if (!briefs_send(job, campaign, seat, false))
            return false;
    return tell_masters(job, campaign, false);
}

void adjournment_review(struct job *job, struct campaign *campaign, time_t when)
{
    if (campaign->adjourned && campaign->status == CAMPAIGN_RUNNING &&
        !adjournment_awaited(job, campaign).count)
        campaign->called = when;
}

/* The briefs went out at `opened`, and each gap is as long as all the waiting before it. */
bool adjournment_reminder_is_due(const struct campaign *campaign, time_t now)
{
    time_t last = MAX(campaign->reminded, campaign->opened);

    return campaign->adjourned && campaign->status == CAMPAIGN_RUNNING && campaign->remind &&
           now >= last + MAX(campaign->remind, last - campaign->opened);
}

bool adjournment_remind(struct job *job, struct campaign *campaign)
{
    campaign->reminded = job->now;
    return tell_masters(job, campaign, true);
}

void adjournment_end(struct job *job, struct campaign *campaign)
{
    campaign->adjourned = 0;
    if (campaign->battles)
        withdraw(job, campaign);
}

bool adjournment_keep_used(struct job *job, const struct campaign *campaign, int turn,
                           const struct results *results)
{
    table_battles battles = battles_of(job->arena, job->store, campaign->id, turn);
    table_battles unused = {0};
    struct index used = {0};

    EACH (known, results->known)
        if (known.plain)
            index_put(job->arena, &used, known.mark, known.plain);
    EACH (battle, battles) {
        if (index_get(&used, battle.mark))
            continue;
        battle_drop(job->store, campaign->id, battle.number);
        list_add(job->arena, &unused, battle);
    }
    return !unused.count ||
           post_memo(job, campaign, "unfought", battle_numbers(job->arena, unused));
}

static bool offer(struct job *job, const struct campaign *campaign, const struct seat *seat,
                  text_list lines)
{
    cJSON *data = post_data_for(job, campaign, seat);
    cJSON *held = json_add_array(data, "held");
    struct draft draft;

    EACH (line, lines)
        json_add_text(held, NULL, line);
    if (!post_draft(job, "late", data, &draft))
        return false;
    question_add(job->store,
                 (struct question){post_to_seat(job, &draft, campaign, seat),
                                   .lines = seal(job, text_join(job->arena, lines, "\n")),
                                   .proven = true});
    return true;
}

bool adjournment_offer_late_orders(struct job *job, const struct campaign *campaign)
{
    row_ids seats = late_order_seats(job->arena, job->store, campaign->id);

    EACH (id, seats) {
        const struct seat *seat = seat_get(job->arena, job->store, id);
        text_list lines = late_orders_take(job->arena, job->store, id);

        if (seat && campaign->status != CAMPAIGN_ENDED && !offer(job, campaign, seat, lines))
            return false;
    }
    return true;
}
