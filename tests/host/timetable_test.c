#include "support/test.h"

#include "base/clock.h"
#include "host/timetable.h"
#include "host/when.h"
#include "host/zone.h"

static time_t at(const char *text)
{
    time_t when;

    assert_ok(when_parse_in(text, NULL, 0, &when, err));
    return when;
}

TEST(a_timetable_is_read_in_the_forms_that_people_write)
{
    static const char *const cases[][2] = {
        {"Tue Fri 20:00 Europe/Berlin", "Tue Fri 20:00 Europe/Berlin"},
        {"tuesdays and fridays at 8pm", "Tue Fri 20:00 Europe/London"},
        {"every Sun, Weds & Thurs 12 a.m. in new york.", "Wed Thu Sun 00:00 America/New_York"},
        {"Mon-Fri 07:30", "Mon-Fri 07:30 Europe/London"},
        {"weekdays 07:30 Amsterdam", "Mon-Fri 07:30 Europe/Amsterdam"},
        {"Fri – Mon 2000 +3", "Mon Fri Sat Sun 20:00 UTC+03:00"},
        {"mon to wed/sat at noon", "Mon Tue Wed Sat 12:00 Europe/London"},
        {"daily 20:00 UTC", "daily 20:00 UTC"},
        {"every day at 8:15pm", "daily 20:15 Europe/London"},
    };

    for (int i = 0; i < COUNT_OF(cases); i++) {
        for (int j = 0; j < 2; j++) {
            struct timetable timetable;

            ck_assert_msg(timetable_is_meant(cases[i][j]), "%s", cases[i][j]);
            assert_ok(timetable_parse(arena, cases[i][j], "Europe/London", &timetable, err));
            ck_assert_str_eq(timetable_text(arena, &timetable), cases[i][1]);
        }
    }
}

TEST(a_date_or_a_span_is_not_meant_as_a_timetable)
{
    static const char *const texts[] = {
        "every 3 days",
        "every day",
        "every day 12 hours",
        "every week",
        "month",
        "in 3 days",
        "",
        "Fri 25 Dec 2026 20:00",
        "Fri Dec 25 8pm",
        "Fri 2026-12-25 20:00",
        "tomorrow 8pm",
    };

    for (int i = 0; i < COUNT_OF(texts); i++)
        ck_assert_msg(!timetable_is_meant(texts[i]), "%s", texts[i]);
}

TEST(a_timetable_that_could_be_misread_is_refused)
{
    static const char *const cases[][2] = {
        {"daily", "no timetable"},
        {"Tue 8", "no timetable"},
        {"Tue 24:00", "no timetable"},
        {"Tue 20.30", "no timetable"},
        {"Tue 20:00:30", "no timetable"},
        {"Tue Fir 20:00", "no timetable"},
        {"Tue 20:00 and Fri 18:00", "one time of day"},
        {"daily 08:00, 20:00", "one time of day"},
        {"Tue 20:00 EST", "America/New_York"},
    };

    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct timetable timetable;

        ck_assert(timetable_is_meant(cases[i][0]));
        assert_refused(timetable_parse(arena, cases[i][0], NULL, &timetable, err), cases[i][1]);
    }
}

TEST(a_deadline_falls_once_when_the_clocks_change)
{
    /* A timetable, then a time and the two deadlines after it, in UTC. */
    static const char *const cases[][4] = {
        {"daily 02:30 Berlin", "2026-03-28 01:30", "2026-03-29 01:30", "2026-03-30 00:30"},
        {"daily 02:30 Berlin", "2026-10-24 00:30", "2026-10-25 00:30", "2026-10-26 01:30"},
        {"daily 02:30 Berlin", "2026-10-25 01:10", "2026-10-26 01:30", "2026-10-27 01:30"},
        {"daily 01:30 London", "2026-03-29 01:10", "2026-03-29 01:30", "2026-03-30 00:30"},
        {"daily 01:30 London", "2026-10-24 00:30", "2026-10-25 00:30", "2026-10-26 01:30"},
        {"Sun 02:30 New York", "2026-03-02 00:00", "2026-03-08 07:30", "2026-03-15 06:30"},
        {"Sun 01:30 New York", "2026-10-26 00:00", "2026-11-01 05:30", "2026-11-08 06:30"},
        {"daily 01:30 Lord Howe", "2026-04-04 00:00", "2026-04-04 14:30", "2026-04-05 15:00"},
        {"daily 02:15 Lord Howe", "2026-10-03 00:00", "2026-10-03 15:45", "2026-10-04 15:15"},
        {"daily 00:00 Sao Paulo", "2018-11-03 03:00", "2018-11-04 03:00", "2018-11-05 02:00"},
        {"daily 23:30 Sao Paulo", "2018-02-17 12:00", "2018-02-18 01:30", "2018-02-19 02:30"},
        {"daily 02:30 Apia", "2011-12-29 12:30", "2011-12-30 12:30", "2011-12-31 12:30"},
        {"Fri 02:30 Apia", "2011-12-30 11:00", "2011-12-30 12:30", "2012-01-05 12:30"},
    };

    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct timetable timetable;

        assert_ok(timetable_parse(arena, cases[i][0], NULL, &timetable, err));
        for (int j = 1; j <= 2; j++)
            ck_assert_msg(timetable_next(&timetable, at(cases[i][j])) == at(cases[i][j + 1]),
                          "%s after %s", cases[i][0], cases[i][j]);
    }
    ck_assert_int_eq(timetable_next(&(struct timetable){0}, 1), 0);
}

/* Returns how many deadlines the clocks put off. */
static int walk_year(const struct timetable *daily, int year, int days)
{
    time_t first = at(arena_printf(arena, "%d-01-01 00:00", year));
    time_t when = zone_from_local(daily->zone, first) - 1;
    time_t last_day = first - DAY;
    int late = 0;

    for (int i = 0; i < days; i++) {
        when = timetable_next(daily, when);

        time_t day = zone_midnight(daily->zone, when);
        time_t delay = zone_to_local(daily->zone, when) - day - (time_t)daily->minute * MINUTE;

        ck_assert(day > last_day && delay >= 0 && delay <= HOUR);
        ck_assert_int_eq(timetable_next(daily, when - 1), when);
        late += delay > 0;
        last_day = day;
    }
    ck_assert_int_eq(last_day, at(arena_printf(arena, "%d-12-31 00:00", year)));
    return late;
}

TEST(every_day_of_a_year_has_one_deadline)
{
    static const int minutes[] = {0, 90, 150};
    static const struct {
        const char *zone;
        int year, days;
        int skipped; /* the one of those minutes that the clocks jump over, or -1 */
    } cases[] = {
        {"Europe/Berlin", 2026, 365, 150},    {"Europe/London", 2028, 366, 90},
        {"America/New_York", 2040, 366, 150}, {"Australia/Lord_Howe", 2026, 365, -1},
        {"America/Sao_Paulo", 2018, 365, 0},  {"Pacific/Apia", 2011, 364, -1},
    };

    for (int i = 0; i < COUNT_OF(cases); i++) {
        for (int j = 0; j < COUNT_OF(minutes); j++) {
            struct timetable daily = {.days = 0x7f, .minute = minutes[j], .zone = cases[i].zone};

            ck_assert_int_eq(walk_year(&daily, cases[i].year, cases[i].days),
                             minutes[j] == cases[i].skipped);
        }
    }
}
