#include "host/timetable.h"

#include "base/clock.h"
#include "base/text.h"
#include "host/when.h"
#include "host/zone.h"

#include <ctype.h>
#include <string.h>

enum { EVERY_DAY = 0x7f, WEEKDAYS = 0x3e, WEEKENDS = 0x41, LONGEST_SHOWN = 60 };

static const struct {
    const char *word;
    unsigned days;
} groups[] = {
    {"daily", EVERY_DAY},  {"everyday", EVERY_DAY}, {"day", EVERY_DAY},    {"weekdays", WEEKDAYS},
    {"weekday", WEEKDAYS}, {"weekends", WEEKENDS},  {"weekend", WEEKENDS},
};

/* One day, a run of days such as "fri-mon", or a word for several. 0 if there is none. */
static unsigned read_run(const char **text)
{
    int day;
    int last;

    for (int i = 0; i < COUNT_OF(groups); i++)
        if (when_read_word(text, groups[i].word))
            return groups[i].days;
    if (!when_read_weekday(text, &day))
        return 0;

    const char *rest = *text;
    unsigned days = 1U << day;

    if (!(when_read_word(&rest, "-") || when_read_word(&rest, "to") ||
          when_read_word(&rest, "through")) ||
        !when_read_weekday(&rest, &last))
        return days;
    while (day != last) {
        day = (day + 1) % 7;
        days |= 1U << day;
    }
    *text = rest;
    return days;
}

static unsigned read_days(const char **text)
{
    static const char *const fillers[] = {"and", "&", "/", "+", "on", "every", "each"};

    for (unsigned days = 0;;) {
        for (int i = 0; i < COUNT_OF(fillers); i++)
            when_read_word(text, fillers[i]);

        unsigned run = read_run(text);

        if (!run)
            return days;
        days |= run;
    }
}

bool timetable_is_meant(const char *text)
{
    struct arena *scratch = arena_new();
    const char *plain = when_plain(scratch, text);
    const char *rest = plain;
    bool meant = read_days(&rest) && !when_is_date(plain);
    struct error ignored = {.arena = scratch};
    time_t span;

    /* "every day" and "every day 12 hours" are spans. */
    when_read_word(&plain, "every");
    meant = meant && !span_parse(plain, &span, &ignored);
    arena_free(scratch);
    return meant;
}

bool timetable_parse(struct arena *arena, const char *text, const char *usual_zone,
                     struct timetable *timetable, struct error *err)
{
    const char *shown = text_excerpt(arena, text, LONGEST_SHOWN);
    const char *rest = when_plain(arena, text);
    const char *zone = usual_zone;
    unsigned days = read_days(&rest);
    int second;

    if (!days || !when_read_time_of_day(&rest, &second) || second % MINUTE)
        return fail(err,
                    "\"%s\" is no timetable; write days of the week and then a time from 00:00 to "
                    "23:59, such as \"Tue Fri 20:00 Europe/Berlin\" or \"daily 8pm\"",
                    shown);

    const char *more = rest;

    if (read_days(&more) || isdigit((unsigned char)*rest))
        return fail(err,
                    "a timetable has one time of day, after all its days, such as "
                    "\"Tue Fri 20:00\"; \"%s\" goes on",
                    shown);
    when_read_word(&rest, "in");
    if (*rest) {
        zone = zone_find(arena, rest, err);
        if (!zone)
            return false;
    }
    *timetable = (struct timetable){
        .days = days,
        .minute = second / MINUTE,
        .zone = zone && !text_equal(zone, "UTC") ? arena_strdup(arena, zone) : NULL,
    };
    return true;
}

const char *timetable_text(struct arena *arena, const struct timetable *timetable)
{
    static const char *const names[] = {"Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"};
    text_list days = {0};

    for (int day = 1; day <= 7; day++)
        if (timetable->days & 1U << day % 7)
            list_add(arena, &days, names[day % 7]);
    if (!days.count)
        return NULL;

    const char *listed = timetable->days == WEEKDAYS ? "Mon-Fri" : text_join(arena, days, " ");

    return arena_printf(arena, "%s %02d:%02d %s", days.count == 7 ? "daily" : listed,
                        timetable->minute / 60, timetable->minute % 60,
                        timetable->zone ? timetable->zone : "UTC");
}

time_t timetable_next(const struct timetable *timetable, time_t after)
{
    struct tm parts;

    if (!(timetable->days & EVERY_DAY))
        return 0;
    /* From yesterday, whose deadline a change of the clocks may have pushed past midnight. */
    for (time_t day = zone_midnight(timetable->zone, after) - DAY; gmtime_r(&day, &parts);
         day += DAY) {
        if (!(timetable->days & 1U << parts.tm_wday))
            continue;

        time_t when = zone_from_local(timetable->zone, day + (time_t)timetable->minute * MINUTE);

        if (when > after)
            return when;
    }
    return 0;
}
