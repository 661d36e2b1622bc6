#include "support/test.h"

#include "host/deadline.h"
#include "host/when.h"

/* 2031-03-01T19:00:00Z */
static const time_t SATURDAY = 1930158000;

TEST(a_time_is_read_in_the_forms_that_people_write)
{
    static const char *const forms[] = {
        "2031-03-01T19:00:00Z",
        "2031-03-01t19:00z",
        "2031-03-01 19:00",
        "2031-3-1, 19:00 UTC",
        "2031-03-01T20:00+01:00",
        "2031-03-01 14:00 -0500",
        "20310301T190000Z",
        "2031-03-02T00:30 GMT+05:30",
        "2031-03-01T19:00:00.123456+00:00",
        "Sat 01 Mar 2031 19:00 UTC",
        "1 March 2031, 7:00 pm",
        "2031-03-01T19Z,",
        "in 2 days",
        "IN 1 day, 24 hours",
        "+48h",
    };

    for (int i = 0; i < COUNT_OF(forms); i++) {
        time_t when;

        assert_ok(when_parse_in(forms[i], NULL, SATURDAY - 2 * (time_t)DAY, &when, err));
        ck_assert_msg(when == SATURDAY, "%s", forms[i]);
    }
    ck_assert_str_eq(when_text(arena, SATURDAY), "Sat 01 Mar 2031 19:00 UTC");
    ck_assert_str_eq(when_text(arena, SATURDAY + 5), "Sat 01 Mar 2031 19:00:05 UTC");
}

TEST(a_time_that_could_be_misread_is_refused)
{
    static const char *const cases[][2] = {
        {"01/03/2031 19:00", "no date and time"},
        {"2031-03-01", "no date and time"},
        {"2031-03-01 19.30", "no date and time"},
        {"2031-03-01 19:00 pm", "no date and time"},
        {"2031-03-01 19:00 CET", "time zone"},
        {"2031-03-01 19:00 +15", "time zone"},
        {"2031-02-29 19:00", "no such day"},
        {"2031-13-01 19:00", "no such day"},
        {"2031-03-01 24:01", "no such day"},
        {"in 2 months", "no span"},
        {"in 1.5 days", "no span"},
        {"in 999999999 weeks", "ten years"},
        {"in 3", "no span"},
    };

    for (int i = 0; i < COUNT_OF(cases); i++) {
        time_t when;

        assert_refused(when_parse_in(cases[i][0], NULL, SATURDAY, &when, err), cases[i][1]);
    }
}

TEST(a_span_reads_back_as_it_is_written)
{
    time_t span;

    assert_ok(span_parse("1w 36 hours 90min 1 sec", &span, err));
    ck_assert_str_eq(span_text(arena, span), "1 week 1 day 13 hours 30 minutes 1 second");
}

TEST(the_next_deadline_keeps_the_beat_and_leaves_half_a_period)
{
    static const struct {
        int now; /* in hours after the deadline */
        int next;
    } cases[] = {{-20, 0}, {-12, 0}, {-11, 24}, {0, 24}, {12, 24}, {13, 48}, {245, 264}};

    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct campaign campaign = {.deadline = SATURDAY + HOUR, .beat = SATURDAY, .period = DAY};

        deadline_advance(arena, &campaign, SATURDAY + (time_t)cases[i].now * HOUR);
        ck_assert_int_eq((campaign.deadline - SATURDAY) / HOUR, cases[i].next);
    }
}

TEST(a_time_is_read_in_a_zone)
{
    static const char *const cases[][2] = {
        {"2031-07-01 20:00", "Tue 01 Jul 2031 18:00 UTC"},
        {"2031-07-01 20:00Z", "Tue 01 Jul 2031 20:00 UTC"},
        {"2031-07-01 20:00 America/New_York", "Wed 02 Jul 2031 00:00 UTC"},
        {"2031-03-30 02:30", "Sun 30 Mar 2031 01:30 UTC"},
        {"2031-10-26 02:30", "Sun 26 Oct 2031 00:30 UTC"},
        {"Fri 20:00", "Fri 07 Mar 2031 19:00 UTC"},
        {"Sat 20:00", "Sat 08 Mar 2031 19:00 UTC"},
        {"Saturday at 20:00 London", "Sat 01 Mar 2031 20:00 UTC"},
        {"tomorrow 8pm", "Sun 02 Mar 2031 19:00 UTC"},
        {"tomorrow 8pm Tokyo", "Mon 03 Mar 2031 11:00 UTC"},
        {"1 Feb 20:00", "Sun 01 Feb 2032 19:00 UTC"},
    };
    time_t when;

    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_ok(when_parse_in(cases[i][0], "Europe/Berlin", SATURDAY, &when, err));
        ck_assert_str_eq(when_text(arena, when), cases[i][1]);
    }
    assert_refused(when_parse_in("Fri 8", NULL, SATURDAY, &when, err), "no date and time");
    assert_refused(when_parse_in("Fri 1 Mar 2031 8pm", NULL, 0, &when, err), "is a Saturday");
    assert_refused(when_parse_in("1 Jul 8pm CET", "Europe/Berlin", SATURDAY, &when, err), "summer");
}

TEST(a_local_time_reads_back_as_it_is_written)
{
    static const char *const cases[][2] = {
        {"Europe/Berlin", "Fri 25 Dec 2026 21:00 CET"},
        {"Europe/Berlin", "Sun 25 Oct 2026 02:30 CEST"},
        {"Europe/Berlin", "Sun 25 Oct 2026 02:30 CET"},
        {"America/Chicago", "Fri 25 Dec 2026 21:00:05 CST"},
        {"Asia/Tehran", "Fri 25 Dec 2026 23:30 UTC+03:30"},
        {"America/Sao_Paulo", "Fri 25 Dec 2026 17:00 UTC-03:00"},
        {"UTC", "Fri 25 Dec 2026 20:00 UTC"},
    };

    for (int i = 0; i < COUNT_OF(cases); i++) {
        time_t when;

        assert_ok(when_parse_in(cases[i][1], cases[i][0], SATURDAY, &when, err));
        ck_assert_str_eq(when_text_in(arena, when, cases[i][0]), cases[i][1]);
    }
    ck_assert_ptr_null(when_text_in(arena, 0, "Europe/Berlin"));
}

TEST(a_day_runs_from_its_first_second_to_that_of_the_next)
{
    static const struct {
        const char *text, *zone, *start;
        int hours;
    } cases[] = {
        {"2027-08-01", NULL, "Sun 01 Aug 2027 00:00 UTC", 24},
        {"1 August", "Europe/Berlin", "Fri 01 Aug 2031 00:00 CEST", 24},
        {"March 1st", "Europe/Berlin", "Sat 01 Mar 2031 00:00 CET", 24},
        {"29 Feb", NULL, "Sun 29 Feb 2032 00:00 UTC", 24},
        {"25 Oct 2026", "Europe/London", "Sun 25 Oct 2026 00:00 BST", 25},
        {"2018-11-04", "America/Sao_Paulo", "Sun 04 Nov 2018 01:00 UTC-02:00", 23},
        {"2011-12-29", "Pacific/Apia", "Thu 29 Dec 2011 00:00 UTC-10:00", 24},
    };
    time_t start;
    time_t end;

    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_ok(day_parse_in(cases[i].text, cases[i].zone, SATURDAY, &start, &end, err));
        ck_assert_str_eq(when_text_in(arena, start, cases[i].zone), cases[i].start);
        ck_assert_int_eq(end - start, (time_t)cases[i].hours * HOUR);
    }
    assert_refused(day_parse_in("2011-12-30", "Pacific/Apia", 0, &start, &end, err), "skip");
    assert_refused(day_parse_in("31 June", NULL, 0, &start, &end, err), "no such day");
    assert_refused(day_parse_in("1 Aug 27", NULL, 0, &start, &end, err), "no date");
}
