/*
 * What somebody with no seat can ask. Anyone can forge such a mail, so no answer here repeats a
 * word of it.
 */
#include "host/commands/handlers.h"

#include "base/text.h"
#include "host/clerk.h"
#include "host/founding.h"
#include "host/post.h"
#include "host/seating.h"
#include "scenario/scenario.h"

#include <string.h>

enum { MOST_SIDES_LISTED = 12 };

/* How a side stands for a newcomer. */
struct opening {
    int players;
    struct seat *vacant; /* the first seat that is on offer, or NULL */
};

static bool is_open(const struct campaign *campaign)
{
    return campaign && campaign->open_seats && campaign->status != CAMPAIGN_ENDED;
}

/* By side. A side that is out of the war, or a bot's, counts as full. */
static struct opening *openings_in(struct job *job, const struct campaign *campaign,
                                   const struct world *world)
{
    struct opening *openings =
        arena_array(job->arena, (size_t)world->sides.count, sizeof *openings);
    struct index bots = bot_sides_in(job->arena, job->store, campaign->id);
    seat_list players = seats_in_role(job, campaign, ROLE_PLAYER, NULL);

    EACH (seat, players) {
        int side;

        if (!setting_find_side(world->setting, seat->side, &side, job->err))
            continue;
        openings[side].players++;
        if (!openings[side].vacant && is_vacant(campaign, seat))
            openings[side].vacant = seat;
    }
    EACH (side, world->sides)
        if (side->dissolved || index_get(&bots, setting_side_id(world->setting, side->id)))
            openings[side->id] = (struct opening){.players = campaign->open_seats};
    return openings;
}

static bool has_room(const struct campaign *campaign, struct opening opening)
{
    return opening.vacant || opening.players < campaign->open_seats;
}

static const char *sides_with_room(struct job *job, const struct campaign *campaign,
                                   const struct world *world)
{
    const struct opening *openings = openings_in(job, campaign, world);
    text_list ids = {0};

    for (int side = 0; side < world->sides.count; side++)
        if (has_room(campaign, openings[side]))
            list_add(job->arena, &ids, setting_side_id(world->setting, side));
    if (ids.count > MOST_SIDES_LISTED) {
        ids.count = MOST_SIDES_LISTED;
        list_add(job->arena, &ids, "more");
    }
    return text_series(job->arena, ids, " and ");
}

bool run_games(struct call *call)
{
    struct job *job = call->job;
    campaign_list campaigns = campaigns_all(job->arena, job->store);

    EACH (campaign, campaigns) {
        const struct world *world = is_open(campaign) ? job_world(job, campaign) : NULL;
        const char *sides = world ? sides_with_room(job, campaign, world) : "";

        if (*sides)
            say(call, "%s: %s, %s. Seats are free on %s.", campaign->name, campaign->title,
                campaign->status == CAMPAIGN_FORMING
                    ? "not yet started"
                    : arena_printf(job->arena, "at turn %d", open_turn(campaign)),
                sides);
    }
    say(call, "%s",
        call->result.length ? "To play, send JOIN, the game's name, and if you like a side, as in "
                              "JOIN game side AS Your Name."
                            : "No campaign has seats free at present.");
    return true;
}

/* Steps over the game's name, and over the word GAME before it. */
static struct campaign *open_campaign(struct call *call)
{
    if (call->words.count > 1 && words_match(call->words, "game"))
        call->words = words_from(call->words, 1);

    struct campaign *campaign =
        call->words.count
            ? campaign_named(call->job->arena, call->job->store, call->words.at[0].key)
            : NULL;

    if (!is_open(campaign))
        return fail_null(call->job->err,
                         "no campaign of that name is open; GAMES lists those that are");
    call->rest = text_trim(call->job->arena, call->words.at[0].rest);
    return campaign;
}

static bool is_newcomer(struct call *call, const struct campaign *campaign, enum role role)
{
    seat_list seats = seats_of(call->job->arena, call->job->store, call->author);

    EACH (seat, seats) {
        if (seat->campaign != campaign->id)
            continue;
        if (seat->role == ROLE_PLAYER || seat->role == role)
            return fail(call->job->err, "you have a seat in %s already", campaign->name);
        if (seat->barred && role == ROLE_PLAYER && campaign->status != CAMPAIGN_FORMING)
            return fail(call->job->err,
                        "you are barred from taking a side once the game has begun");
    }
    return true;
}

/* The side that was named; or else one with a seat on offer, or the one with the fewest players. */
static bool choose_side(struct call *call, const struct campaign *campaign,
                        const struct world *world, const char *named, struct opening *opening,
                        int *side)
{
    struct job *job = call->job;
    const struct opening *openings = openings_in(job, campaign, world);
    struct error unknown = {.arena = job->arena};

    *side = 0;
    for (int other = 1; !*named && other < world->sides.count; other++)
        if (!openings[*side].vacant &&
            (openings[other].vacant || openings[other].players < openings[*side].players))
            *side = other;
    if ((*named && !setting_find_side(world->setting, named, side, &unknown)) ||
        !has_room(campaign, openings[*side])) {
        const char *sides = sides_with_room(job, campaign, world);

        return fail(job->err, "%s has no such seat free%s%s", campaign->name,
                    *sides ? "; there is room on " : "", sides);
    }
    *opening = openings[*side];
    return true;
}

static bool tell_masters(struct call *call, struct campaign *campaign,
                         const struct enrolment *enrolment, const char *what)
{
    if (!clerk_count_ready(call->job, campaign))
        return false;
    campaign_save(call->job->store, campaign);
    return post_memo(call->job, campaign, "joined",
                     arena_printf(call->job->arena, "%s %s", enrolment->address, what));
}

bool run_join(struct call *call)
{
    struct job *job = call->job;
    struct campaign *campaign = open_campaign(call);
    const struct world *world =
        campaign && is_newcomer(call, campaign, ROLE_PLAYER) ? job_world(job, campaign) : NULL;
    struct enrolment enrolment = {ROLE_PLAYER, .address = call->author};
    struct opening opening;

    if (!world || !choose_side(call, campaign, world,
                               before_word(job->arena, call->rest, "as", &enrolment.name), &opening,
                               &enrolment.side))
        return false;

    const char *side = world->setting->sides.at[enrolment.side].name;
    const char *what = opening.vacant ? arena_printf(job->arena, "plays %s, in place of %s", side,
                                                     opening.vacant->name)
                                      : arena_printf(job->arena, "plays %s", side);

    call->question =
        arena_printf(job->arena, "play %s in %s, %s", side, campaign->name, campaign->title);
    say(call, "You play %s in %s. A welcome follows, with your password.", side, campaign->name);
    if (opening.vacant ? !seat_instead(job, campaign, world->setting, opening.vacant, &enrolment)
                       : !seat_somebody(job, campaign, world->setting, &enrolment))
        return false;
    return tell_masters(call, campaign, &enrolment, what);
}

bool run_watch(struct call *call)
{
    struct job *job = call->job;
    struct campaign *campaign = open_campaign(call);
    const struct world *world =
        campaign && is_newcomer(call, campaign, ROLE_OBSERVER) ? job_world(job, campaign) : NULL;
    struct enrolment enrolment = {ROLE_OBSERVER, NOBODY, .address = call->author};

    if (!world)
        return false;
    call->question = arena_printf(job->arena, "watch %s, %s", campaign->name, campaign->title);
    say(call, "You are watching %s. A welcome follows.", campaign->name);
    return seat_somebody(job, campaign, world->setting, &enrolment) &&
           tell_masters(call, campaign, &enrolment, "is watching");
}

/* The setting lists addresses, and domains as "@example.org". */
static bool may_create(const struct call *call)
{
    struct arena *arena = call->job->arena;
    const char *creators = call->job->host->config.creators;
    text_list entries = text_split(
        arena,
        text_join(arena, text_split(arena, text_lower(arena, creators ? creators : ""), ','), " "),
        ' ');

    EACH (entry, entries)
        if (*entry == '@' ? text_ends(call->author, entry) : text_equal(call->author, entry))
            return true;
    return call->at_shell;
}

/* A name by mail never reaches the host's own files. */
static bool load_scenario(struct call *call, const char *named, struct scenario *scenario)
{
    struct job *job = call->job;
    text_list shipped = scenario_shipped_names(job->arena);

    if (!*named && call->files.count)
        return scenario_from_files(job->arena, call->files, scenario, job->err);
    EACH (name, shipped)
        if (text_equal(name, text_lower(job->arena, named)))
            return scenario_load(job->arena, name, scenario, job->err);
    return fail(job->err, "attach a scenario's files, or write FROM and one of these: %s",
                text_join(job->arena, shipped, ", "));
}

/* Its answers do repeat the mail, but go only to addresses that the operator has named. */
bool run_create(struct call *call)
{
    struct job *job = call->job;
    word_list words = call->words;
    struct scenario scenario;

    if (!may_create(call))
        return fail(job->err,
                    "this host's operator has not allowed your address to create campaigns");
    if (!words.count)
        return fail(job->err, "name the campaign: %s", call->command->usage);

    word_list source = words_from(words, 1 + !!words_match(words_from(words, 1), "from"));
    struct charter charter = {.name = words.at[0].text, .master = call->author};

    if (!load_scenario(call, source.count ? source.at[0].key : "", &scenario))
        return false;
    charter.world = scenario.world;
    call->question =
        arena_printf(job->arena, "create %s, %s", charter.name,
                     text_excerpt(job->arena, scenario.world->setting->title, LONGEST_NAME));
    say(call, "Created %s. A welcome follows, with your password.", charter.name);

    text_list warnings = scenario_warnings(job->arena, &scenario);

    EACH (warning, warnings)
        say(call, "Warning: %s.", warning);
    return campaign_establish(job, &charter);
}
