/* SET and SETTINGS. Each setting is declared once here, and has its help in table.c. */
#include "host/commands/handlers.h"

#include "base/text.h"
#include "host/clerk.h"
#include "host/post.h"
#include "host/when.h"
#include "host/zone.h"

#include <string.h>

enum kind { SPAN, NUMBER, CHOICE, SWITCH, ZONE };

struct campaign_setting {
    const char *keyword;
    enum kind kind;
    int most;
    size_t offset;
    const char *const *choices;
};

#define OF(member) offsetof(struct campaign, member)

static const struct campaign_setting settings[] = {
    {"SET ZONE", ZONE, .offset = OF(zone)},
    {"SET REMINDER", SPAN, .offset = OF(remind)},
    {"SET GRACE", SPAN, .offset = OF(grace)},
    {"SET EARLY", SPAN, .offset = OF(settle)},
    {"SET MISSED", CHOICE, .offset = OF(missed), .choices = missed_turn_names},
    {"SET REPLACE", NUMBER, .offset = OF(replace_after), .most = 1000},
    {"SET QUORUM", NUMBER, .offset = OF(quorum), .most = 100},
    {"SET PRESS", CHOICE, .offset = OF(press), .choices = press_names},
    {"SET SEATS", NUMBER, .offset = OF(open_seats), .most = 10000},
    {"SET REVIEW", SWITCH, .offset = OF(review)},
    {"SET TABLETOP", NUMBER, .offset = OF(tabletop), .most = MOST_STACKING},
};

static const char *value_text_of(const struct call *call, const struct campaign_setting *setting)
{
    struct arena *arena = call->job->arena;
    const void *member = (const char *)call->campaign + setting->offset;

    switch (setting->kind) {
    case SPAN:
        return *(const time_t *)member ? span_text(arena, *(const time_t *)member) : "OFF";
    case NUMBER:
        return *(const int *)member ? arena_printf(arena, "%d", *(const int *)member) : "OFF";
    case CHOICE:
        return text_upper(arena, setting->choices[*(const unsigned *)member]);
    case SWITCH:
        return *(const bool *)member ? "ON" : "OFF";
    default:
        return *(const char *const *)member ? *(const char *const *)member : "UTC";
    }
}

static void say_setting(struct call *call, const struct campaign_setting *setting)
{
    say(call, "%s is %s.", setting->keyword + strlen("SET "), value_text_of(call, setting));
}

static bool read_choice(const struct call *call, const struct campaign_setting *setting,
                        unsigned *choice)
{
    for (*choice = 0; setting->choices[*choice]; ++*choice)
        if (takes_only(call, setting->choices[*choice]))
            return true;
    return false;
}

static bool read_value(struct call *call, const struct campaign_setting *setting)
{
    struct job *job = call->job;
    void *member = (char *)call->campaign + setting->offset;
    bool off = takes_only(call, "off") || takes_only(call, "none") || takes_only(call, "0");
    const char *number = arena_copy(job->arena, call->rest, strcspn(call->rest, "%"));
    bool read = off;

    if (setting->kind == ZONE)
        return (*(const char **)member = zone_find(job->arena, call->rest, job->err));
    if (setting->kind == SPAN) {
        *(time_t *)member = 0;
        if (!off && call->words.count && !takes_only(call, "on"))
            return span_parse(call->rest, member, job->err);
    } else if (setting->kind == NUMBER) {
        *(int *)member = 0;
        read = off || text_to_int(text_trim(job->arena, number), 0, setting->most, member);
    } else if (setting->kind == CHOICE) {
        read = read_choice(call, setting, member);
    } else {
        *(bool *)member = takes_only(call, "on");
        read = off || takes_only(call, "on");
    }
    return read ||
           fail(job->err, "write %s%s", call->command->usage,
                setting->most ? arena_printf(job->arena, ", with a number up to %d", setting->most)
                              : "");
}

static bool has_free_master(const struct call *call)
{
    seat_list masters = seats_in_role(call->job, call->campaign, ROLE_MASTER, NULL);

    EACH (seat, masters)
        if (!seat->barred)
            return true;
    return false;
}

bool run_set(struct call *call)
{
    const struct campaign_setting *setting = settings;

    while (!text_equal(setting->keyword, call->command->keyword))
        setting++;
    if (!read_value(call, setting) || !clerk_count_ready(call->job, call->campaign))
        return false;
    say_setting(call, setting);
    if (setting->offset == OF(tabletop) && call->campaign->tabletop && !has_free_master(call))
        say(call, "Warning: every game master is barred, so only the operator can give a RESULT.");
    if (call->campaign->early || call->campaign->overtime)
        say_deadline(call);
    if (call->campaign->withheld && !call->campaign->review)
        say(call, "The reports of turn %d still wait for RELEASE.", call->campaign->turn);
    return true;
}

bool run_settings(struct call *call)
{
    if (!takes_nothing(call))
        return false;
    for (int i = 0; i < COUNT_OF(settings); i++)
        say_setting(call, &settings[i]);
    say(call, "REPORTS is %s.", call->campaign->text_reports ? "TEXT" : "FULL");
    say_deadline(call);
    return true;
}

bool run_reports(struct call *call)
{
    bool text = words_match(call->words, "text");

    if (call->words.count != 1 || (!text && !words_match(call->words, "full")))
        return fail(call->job->err, "write REPORTS TEXT or REPORTS FULL");
    call->campaign->text_reports = text;
    say(call, "Reports are %s.", text ? "text and JSON only" : "sent in full");
    return true;
}
