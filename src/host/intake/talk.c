/*
 * Telling commands from talk. Many keywords are everyday words, so one that is not in capitals
 * counts only if what follows it fits the command: "zone Berlin" does, and "Zone of control" does
 * not.
 */
#include "host/intake/visit.h"

#include "base/text.h"
#include "host/zone.h"
#include "orders/orders.h"
#include "world/state.h"

#include <ctype.h>
#include <string.h>

enum { MOST_WORDS_IN_A_NAME = 3 };

/* A line that begins with a command's keyword. */
struct remark {
    const struct visit *visit;
    struct arena *arena;
    const struct command *command;
    const char *keyword; /* its first word, as typed */
    word_list words;     /* those after the keyword */
    const char *rest;    /* the same as typed */
};

static bool begins_with_any(const struct remark *remark, const char *list)
{
    return remark->words.count &&
           strstr(list, arena_printf(remark->arena, " %s ", remark->words.at[0].key));
}

static bool goes_on_as_a_sentence(const struct remark *remark)
{
    return *remark->rest == ',' || (remark->words.count > 1 && begins_with_any(remark, " me ")) ||
           begins_with_any(remark,
                           " of the your my our their his her him them us you it its that this is "
                           "was are were has have will looks seems and but or when whenever if as "
                           "at for with out up one any received works worked please thanks ");
}

static bool is_one_word_of(const struct remark *remark, const char *list)
{
    return remark->words.count == 1 && begins_with_any(remark, list);
}

/* Those who can be written to or appointed, and the words for several at once. */
static text_list known_names(const struct remark *remark)
{
    const struct visit *visit = remark->visit;
    const struct world *world = job_world(visit->job, visit->campaign);
    seat_list seats = seats_in(remark->arena, visit->job->store, visit->campaign->id);
    text_list names = text_split(remark->arena, "all,team,gm,game master,me", ',');

    EACH (seat, seats)
        list_add(remark->arena, &names, seat->name);
    for (int i = 0; world && i < world->setting->sides.count; i++) {
        list_add(remark->arena, &names, world->setting->sides.at[i].id);
        list_add(remark->arena, &names, world->setting->sides.at[i].name);
    }
    return names;
}

/* A slip in the name counts too, so that it is pointed out. */
static bool names_somebody(const struct remark *remark, const char *text)
{
    text_list names = known_names(remark);
    const char *key = text_fold(remark->arena, text);

    EACH (name, names)
        if (text_equal(text_fold(remark->arena, name), key))
            return true;
    return *key && text_nearest(key, names);
}

static bool fits_message(const struct remark *remark)
{
    const char *rest = words_match(remark->words, "to") ? remark->words.at[0].rest : remark->rest;

    return names_somebody(remark, arena_copy(remark->arena, rest, strcspn(rest, ":")));
}

static bool fits_leader(const struct remark *remark)
{
    return *remark->rest != ':' && !goes_on_as_a_sentence(remark) &&
           (strchr(remark->rest, '@') || names_somebody(remark, remark->rest));
}

/* "Name: Ann Lee" is from a signature. */
static bool fits_name(const struct remark *remark)
{
    word_list words = remark->words;

    if (!words.count || words.count > MOST_WORDS_IN_A_NAME || strpbrk(remark->rest, ":,!") ||
        goes_on_as_a_sentence(remark))
        return false;
    return !islower((unsigned char)*words.at[0].text) ||
           (words.count == 1 && islower((unsigned char)*remark->keyword));
}

static bool fits_address(const struct remark *remark)
{
    return *remark->rest != ':' && remark->words.count && strchr(remark->words.at[0].text, '@');
}

static bool fits_zone(const struct remark *remark)
{
    struct error unknown = {.arena = remark->arena};
    text_list words = {0};

    EACH (word, remark->words)
        list_add(remark->arena, &words, word.text);

    char *zone = text_trim(remark->arena, text_join(remark->arena, words, " "));

    if (text_ends(zone, "."))
        zone[strlen(zone) - 1] = '\0';
    return words.count && (strchr(words.at[0], '/') || zone_find(remark->arena, zone, &unknown));
}

static bool fits_report(const struct remark *remark)
{
    word_list words = words_from(remark->words, words_match(remark->words, "turn"));

    return !strchr(remark->rest, ':') &&
           (!words.count || (words.count == 1 && isdigit((unsigned char)*words.at[0].key)));
}

static bool fits_assign(const struct remark *remark)
{
    EACH (word, remark->words)
        if (text_equal(word.key, "to") || text_equal(word.key, "deputy"))
            return true;
    return !remark->words.count || strpbrk(remark->rest, "\t;|");
}

static bool fits_check(const struct remark *remark)
{
    return remark->words.count ? is_order(remark->words) : !strpbrk(remark->rest, "!.,");
}

/* Better to point out "Cancel my orders" than to let them stand in silence. */
static bool fits_cancel(const struct remark *remark)
{
    return !is_one_word_of(remark, " that it this ");
}

static bool fits_help(const struct remark *remark)
{
    return remark->words.count <= 1 ||
           (remark->words.count == 2 && command_find(remark->words, 0)) ||
           (remark->words.count == 2 && begins_with_any(remark, " me "));
}

static bool fits_new_password(const struct remark *remark)
{
    return remark->words.count <= 1 && !goes_on_as_a_sentence(remark);
}

static bool fits_vote(const struct remark *remark)
{
    return is_one_word_of(remark, " draw concede no none ");
}

static bool fits_format(const struct remark *remark)
{
    return is_one_word_of(remark, " full text plain html ");
}

static bool fits_absent(const struct remark *remark)
{
    return begins_with_any(remark, " until none ");
}

static bool fits_broadcast(const struct remark *remark)
{
    return remark->visit->seats[ROLE_MASTER] && *remark->rest != ',' &&
           !begins_with_any(remark, " received ");
}

static bool fits(const struct remark *remark)
{
    static const struct {
        const char *keyword;
        bool (*fits)(const struct remark *remark);
    } shapes[] = {
        {"ABSENT", fits_absent},
        {"ADDRESS", fits_address},
        {"ANONYMOUS", fits_message},
        {"ASSIGN", fits_assign},
        {"BROADCAST", fits_broadcast},
        {"CANCEL", fits_cancel},
        {"CHECK", fits_check},
        {"FORMAT", fits_format},
        {"HELP", fits_help},
        {"LEADER", fits_leader},
        {"MESSAGE", fits_message},
        {"NAME", fits_name},
        {"NEW PASSWORD", fits_new_password},
        {"REPORT", fits_report},
        {"VOTE", fits_vote},
        {"ZONE", fits_zone},
    };
    const struct command *command = remark->command;

    for (int i = 0; i < COUNT_OF(shapes); i++)
        if (text_equal(shapes[i].keyword, command->keyword))
            return shapes[i].fits(remark);
    if (!remark->words.count)
        return command->sequel != SEQUEL_NONE || !strpbrk(remark->rest, ":,");
    if (command->offices != A_MASTER || goes_on_as_a_sentence(remark))
        return false;
    if (remark->visit->seats[ROLE_MASTER])
        return !text_equal(command->keyword, "STATUS");
    /* A player who tries a game master's command is told that he cannot. */
    return strchr(remark->rest, '@') ||
           (remark->words.count == 1 && isdigit((unsigned char)*remark->words.at[0].key));
}

static bool is_meant(struct remark *remark, word_list words)
{
    const struct command *command = remark->command;
    int length = words_match(words, command->keyword);
    const struct word *last = &words.at[length - 1];

    remark->keyword = words.at[0].text;
    remark->words = words_from(words, length);
    /* With the punctuation that clings to the keyword. */
    remark->rest =
        arena_printf(remark->arena, "%s%s", last->text + strcspn(last->text, "?!."), last->rest);

    /* "ORDERS:" is a heading over some, and "RESIGN?" a question, even in capitals. */
    if (text_equal(command->keyword, "ORDERS") && (remark->words.count || *remark->rest == ':'))
        return false;
    if (*remark->rest == '?')
        return text_equal(command->keyword, "HELP");
    if (word_is_shouted(&words.at[0]))
        return true;
    return (command->sequel == SEQUEL_TEXT || !strchr(remark->rest, '?')) && fits(remark);
}

/* JOIN is an order here, since a mail that joins a game never comes this far. */
const struct command *command_in(const struct visit *visit, const char *line)
{
    struct arena *scratch = arena_new();
    word_list words = opening_of_line(scratch, line);
    struct remark remark = {visit, scratch,
                            .command = command_find(words, offices_of_sender(visit))};
    bool meant = remark.command && !is_order(words) && is_meant(&remark, words);

    arena_free(scratch);
    return meant ? remark.command : NULL;
}
