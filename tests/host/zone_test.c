#include "support/test.h"

#include "host/zone.h"

#include <stdlib.h>

TEST(a_zone_is_found_as_people_name_it)
{
    static const char *const cases[][2] = {
        {"europe/BERLIN", "Europe/Berlin"},
        {" Berlin time ", "Europe/Berlin"},
        {"new york", "America/New_York"},
        {"São Paulo", "America/Sao_Paulo"},
        {"port au prince", "America/Port-au-Prince"},
        {"Buenos Aires", "America/Argentina/Buenos_Aires"},
        {"Istanbul", "Europe/Istanbul"},
        {"Bratislava", "Europe/Bratislava"},
        {"Zurich", "Europe/Zurich"},
        {"utc", "UTC"},
        {"GMT", "UTC"},
        {"Etc/UTC", "UTC"},
        {"GMT+5", "UTC+05:00"},
        {"-0330", "UTC-03:30"},
    };

    for (int i = 0; i < COUNT_OF(cases); i++) {
        ck_assert_pstr_eq(zone_find(arena, cases[i][0], err), cases[i][1]);
        ck_assert_pstr_eq(zone_find(arena, cases[i][1], err), cases[i][1]);
    }
}

TEST(a_doubtful_zone_is_refused_with_advice)
{
    static const char *const cases[][2] = {
        {"../x", "is a path"},
        {"/Europe/Berlin", "is a path"},
        {"Europe/../Europe/Berlin", "is a path"},
        {"CST", "America/Chicago or Asia/Shanghai"},
        {"est", "America/New_York"},
        {"Eastern", "Canada/Eastern or US/Eastern"},
        {"Berlni", "did you mean \"Europe/Berlin\"?"},
        {"Europe/Londn", "did you mean \"Europe/London\"?"},
        {"Germany/Berlin", "did you mean \"Europe/Berlin\"?"},
        {"Samoa", "no time zone"},
        {"Europe", "no time zone"},
        {"right/Europe/Berlin", "no time zone"},
        {"zone.tab", "no time zone"},
        {"UTC+15", "no time zone"},
        {"+01:5", "no time zone"},
        {"", "no time zone"},
    };

    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_refused(zone_find(arena, cases[i][0], err), cases[i][1]);
}

TEST(without_tzdata_there_is_still_utc)
{
    setenv("TZDIR", scratch_path("none"), 1);
    assert_refused(zone_find(arena, "Berlin", err), "package tzdata");
    ck_assert_pstr_eq(zone_find(arena, "UTC", err), "UTC");
    ck_assert_str_eq(zone_abbreviation(arena, "Europe/Berlin", 1), "UTC");
}

TEST(tz_is_left_as_it_was_found)
{
    time_t when = 0;
    struct tm parts;

    unsetenv("TZ");
    ck_assert_int_eq(zone_to_local("Europe/Berlin", when), 3600);
    ck_assert_ptr_null(getenv("TZ"));

    setenv("TZ", "JST-9", 1);
    ck_assert_int_eq(zone_from_local("Europe/Berlin", 3600), when);
    ck_assert_pstr_eq(getenv("TZ"), "JST-9");
    ck_assert_int_eq(localtime_r(&when, &parts)->tm_hour, 9);
}
