/* Leaders, commanders and votes. */
#include "host/commands/handlers.h"

#include "base/text.h"
#include "host/filing.h"
#include "host/post.h"
#include "world/state.h"

#include <string.h>

/* A player whom the caller may appoint: for a player, one of his own side. */
static struct seat *player_named(struct call *call, const struct roll *roll, const char *text)
{
    const char *own = call->seat ? call->seat->side : NULL;
    struct seat *seat = own && text_equal(text_lower(call->job->arena, text), "me")
                            ? index_get_number(&roll->by_id, call->seat->id)
                            : seat_named(call, roll, text);

    if (seat && (!seat->side || (own && !text_equal(seat->side, own))))
        return fail_null(call->job->err, "%s is no player%s", seat->name,
                         own ? " of your side" : "");
    return seat;
}

bool run_leader(struct call *call)
{
    struct job *job = call->job;
    struct roll roll = roll_call(job, call->campaign);
    const struct seat *leader = player_named(call, &roll, call->rest);

    if (!leader)
        return false;
    if (leader->leader)
        return fail(job->err, "%s leads %s already", leader->name, leader->side);
    EACH (seat, roll.seats) {
        if (text_equal(seat->side, leader->side)) {
            seat->leader = seat == leader;
            seat_save(job->store, seat);
        }
    }
    say(call, "%s leads %s now.", leader->name, leader->side);
    return post_notice(job, call->campaign, leader->side, "leader", leader->name);
}

/*
 * "force TO commander DEPUTY deputy", or a pasted row of the three. Only the force is never NULL.
 */
struct assignment {
    const char *force;
    const char *commander;
    const char *deputy;
};

static const char *words_between(struct arena *arena, word_list words, int first, int end)
{
    text_list texts = {0};

    for (int i = first; i < end; i++)
        list_add(arena, &texts, words.at[i].text);
    return texts.count ? text_join(arena, texts, " ") : NULL;
}

/* A row whose tabs a mail program has made spaces: it is parted where the players' names begin. */
static struct assignment read_spaced_row(const struct call *call, const struct roll *roll)
{
    struct arena *arena = call->job->arena;
    word_list words = opening_of_line(arena, call->rest);
    struct index names = {0};

    index_put(arena, &names, "none", roll);
    EACH (seat, roll->seats)
        index_put(arena, &names, text_fold(arena, seat->name), seat);
    for (int first = 1; first < words.count; first++) {
        for (int end = words.count; end > first; end--) {
            const char *commander = words_between(arena, words, first, end);
            const char *deputy = words_between(arena, words, end, words.count);

            if (index_get(&names, text_fold(arena, commander)) &&
                (!deputy || index_get(&names, text_fold(arena, deputy))))
                return (struct assignment){words_between(arena, words, 0, first), commander,
                                           deputy};
        }
    }
    return (struct assignment){.force = call->rest};
}

static struct assignment read_assignment(const struct call *call, const struct roll *roll)
{
    struct arena *arena = call->job->arena;
    char *row = arena_strdup(arena, call->raw + strspn(call->raw, " :\t"));
    struct assignment parts = {0};
    const char *head = before_word(arena, call->rest, "deputy", &parts.deputy);

    parts.force = before_word(arena, head, "to", &parts.commander);
    if (!strpbrk(row, "\t;|") && (parts.commander || parts.deputy))
        return parts;
    for (char *c = row; (c = strchr(c, ':'));)
        *c = ',';

    text_list cells = row_cells(arena, row);

    if (cells.count == 1)
        return read_spaced_row(call, roll);
    for (int i = 1; i < cells.count; i++)
        cells.at[i] = *text_fold(arena, cells.at[i]) ? cells.at[i] : NULL;
    return (struct assignment){cells.at[0], cells.at[1], cells.count > 2 ? cells.at[2] : NULL};
}

/* Among a side's forces and those that it awaits, so that a refusal tells nothing of another's. */
static const struct force *force_of_side(struct arena *arena, const struct setting *setting,
                                         const struct side *side, const char *typed,
                                         text_list *names)
{
    const char *surname = regroup_surname(arena, setting, side->id);
    const char *key = text_fold(arena, typed);
    const force_list lists[] = {side->forces, side->awaited};
    const struct force *found = NULL;

    for (int i = 0; i < COUNT_OF(lists); i++) {
        EACH (force, lists[i]) {
            const char *name = regroup_short_name(arena, surname, force->id);

            if (text_equal(text_fold(arena, force->id), key))
                return force;
            found = text_equal(text_fold(arena, name), key) ? force : found;
            list_add(arena, names, name);
        }
    }
    return found;
}

static const struct force *force_named(struct call *call, const struct world *world,
                                       const char *side_id, const char *typed)
{
    struct arena *arena = call->job->arena;
    text_list names = {0};

    EACH (side, world->sides) {
        const struct force *force =
            !side_id || text_equal(side_id, setting_side_id(world->setting, side->id))
                ? force_of_side(arena, world->setting, side, typed, &names)
                : NULL;

        if (force)
            return force;
    }
    typed = text_excerpt(arena, typed, LONGEST_NAME);
    return fail_null(call->job->err, "%s no force \"%s\"%s",
                     call->seat && call->seat->side ? "you have" : "there is", typed,
                     text_suggest(arena, typed, names));
}

/* With no name the officer stays as he is, and with NONE there is none. */
static bool appoint(struct call *call, const struct roll *roll, const char *typed,
                    const char **side, row_id *officer)
{
    if (!typed)
        return true;
    *officer = 0;
    if (text_equal(text_fold(call->job->arena, typed), "none"))
        return true;

    const struct seat *seat = player_named(call, roll, typed);

    if (!seat)
        return false;
    if (*side && !text_equal(*side, seat->side))
        return fail(call->job->err, "%s plays %s, and not %s", seat->name, seat->side, *side);
    *side = seat->side;
    *officer = seat->id;
    return true;
}

/* Those who gain or lose a post, but for the one who did it. */
static void tell_officers(struct call *call, const struct roll *roll, struct commission before,
                          struct commission after)
{
    const row_id posts[][2] = {{before.commander, after.commander}, {before.deputy, after.deputy}};
    const char *text = text_trim(call->job->arena, buffer_text(&call->result));

    /* Their next report will tell them. */
    if (call->campaign->status == CAMPAIGN_FORMING || call->campaign->withheld)
        return;
    EACH (seat, roll->seats) {
        bool touched = false;

        for (int i = 0; i < COUNT_OF(posts); i++)
            touched = touched || (posts[i][0] == seat->id) != (posts[i][1] == seat->id);
        if (touched && !(call->seat && call->seat->id == seat->id))
            list_add(call->job->arena, &call->aftermath.assignments,
                     (struct tiding){seat->id, text});
    }
}

bool run_assign(struct call *call)
{
    struct job *job = call->job;
    const struct world *world = is_unfinished(call) ? job_world(job, call->campaign) : NULL;
    struct roll roll = roll_call(job, call->campaign);
    struct assignment parts = read_assignment(call, &roll);
    const struct seat *player = call->seat && call->seat->side ? call->seat : NULL;
    const char *side = player ? player->side : NULL;
    struct commission named = {0};

    if (!world)
        return false;
    if (!parts.commander && !parts.deputy)
        return fail(job->err, "this names no player that PLAYERS lists; write %s",
                    call->command->usage);
    if (!appoint(call, &roll, parts.commander, &side, &named.commander) ||
        !appoint(call, &roll, parts.deputy, &side, &named.deputy))
        return false;

    const struct force *force = force_named(call, world, side, parts.force);

    if (!force)
        return false;

    struct commission before = commission_of(&roll, force->id);
    struct commission after = {parts.commander ? named.commander : before.commander,
                               parts.deputy ? named.deputy : before.deputy};

    if (player && !player->leader && before.commander != player->id)
        return fail(job->err, "only your side's leader or the force's commander can assign it");
    after.deputy = after.deputy == after.commander ? 0 : after.deputy;
    commission_set(job->store, call->campaign->id, force->id, after);
    say(call, "%s has %s as commander and %s as deputy.",
        regroup_own_name(job->arena, world->setting, force->side, force->id),
        after.commander ? name_of_seat(&roll, after.commander) : "nobody",
        after.deputy ? name_of_seat(&roll, after.deputy) : "nobody");
    tell_officers(call, &roll, before, after);
    return true;
}

/* The side's order follows its vote, when that is carried and when it no longer is. */
static bool act_on_vote(struct call *call, const struct view *view, enum vote vote, bool carried)
{
    struct job *job = call->job;
    struct filing filing = {job, call->campaign, view, .author = "vote", .received = call->given};
    const char *line = carried ? "OFFER DRAW" : "OFFER DRAW NONE";

    if (vote == VOTE_CONCEDE)
        line = arena_printf(job->arena, "CONCEDE %s",
                            carried ? name_as_typed(job->arena, call->seat->side) : "NONE");
    filing_open(&filing, false);

    struct order_line order = filing_read(&filing, (text_list){&line, 1, 1}).at[0];

    if (order.kind != LINE_ORDER)
        return fail(job->err, "%s", order.problem);
    filing_add(&filing, &order);
    say(call, "So this is on file for your side: %s", order.text);

    seat_list team = seats_in_role(job, call->campaign, ROLE_PLAYER, call->seat->side);

    return filing_close(&filing) &&
           (team.count == 1 || post_notice_to(job, call->campaign, team, "voted", order.text));
}

bool run_vote(struct call *call)
{
    struct job *job = call->job;
    struct seat *seat = call->seat;
    const struct view *view = is_unfinished(call) ? callers_view(call) : NULL;
    seat_list team = seats_in_role(job, call->campaign, ROLE_PLAYER, seat->side);
    enum vote cast = takes_only(call, "draw") ? VOTE_DRAW : VOTE_NONE;

    if (!view)
        return false;
    if (takes_only(call, "concede"))
        cast = VOTE_CONCEDE;
    else if (!cast && !takes_only(call, "no") && !takes_only(call, "none"))
        return fail(job->err, "write %s", call->command->usage);
    if (call->campaign->locked)
        return fail(job->err, "this turn was rolled back, and its orders are locked");
    for (enum vote vote = VOTE_DRAW; vote <= VOTE_CONCEDE; vote++) {
        int others = 0;

        EACH (other, team)
            others += other->id != seat->id && other->vote == vote;

        bool was = 2 * (others + (seat->vote == vote)) > team.count;
        bool is = 2 * (others + (cast == vote)) > team.count;

        say(call, "Your side's votes to %s: %d of %d.",
            vote == VOTE_DRAW ? "offer a draw" : "concede", others + (cast == vote), team.count);
        if ((was != is || (is && cast == vote)) && !act_on_vote(call, view, vote, is))
            return false;
    }
    seat->vote = cast;
    seat_save(job->store, seat);
    call->entry = "A vote was cast.";
    return true;
}
