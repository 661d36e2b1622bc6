#include "host/when.h"

#include "base/clock.h"
#include "base/fixed.h"
#include "base/text.h"
#include "host/zone.h"

#include <ctype.h>
#include <string.h>

enum { WEEK = 7 * DAY, LONGEST_SPAN = 3660 * DAY, LONGEST_SHOWN = 60 };
enum { LONGEST_WAIT = 8 * 366 }; /* in days, from one 29 February to the next */

/* A day as it was written. What was not said is ANY. */
enum { ANY = -1 };
struct date {
    int year, month, day; /* January is 1 */
    int weekday;
    int days_ahead; /* 1 for "tomorrow" */
};

static const char *const weekdays[] = {"sunday",   "monday", "tuesday", "wednesday",
                                       "thursday", "friday", "saturday"};
static const char *const months[] = {"january",   "february", "march",    "april",
                                     "may",       "june",     "july",     "august",
                                     "september", "october",  "november", "december"};

static const struct {
    const char *name;
    time_t seconds;
} units[] = {{"week", WEEK}, {"day", DAY}, {"hour", HOUR}, {"minute", MINUTE}, {"second", 1}};

static bool skip(const char **text, const char *what)
{
    bool there = text_starts(*text, what);

    *text += there ? strlen(what) : 0;
    return there;
}

static void skip_spaces(const char **text)
{
    *text += strspn(*text, " ,");
}

/* From `least` to `most` digits. */
static bool read_number(const char **text, size_t least, size_t most, int *number)
{
    size_t digits = MIN(strspn(*text, "0123456789"), most);

    *number = 0;
    for (size_t i = 0; i < digits; i++)
        *number = 10 * *number + (*text)[i] - '0';
    *text += digits;
    return digits >= least;
}

/* Any beginning of its name will do, with or without an s: "d", "min", "hours". */
static time_t read_unit(const char **text)
{
    const char *word = *text;
    size_t length = strspn(word, "abcdefghijklmnopqrstuvwxyz");

    *text += length;
    if (length > 1 && word[length - 1] == 's')
        length--;
    for (int i = 0; length && i < COUNT_OF(units); i++)
        if (strncmp(word, units[i].name, length) == 0)
            return units[i].seconds;
    return 0;
}

bool span_parse(const char *text, time_t *span, struct error *err)
{
    const char *rest = text_lower(err->arena, text);

    *span = 0;
    for (skip_spaces(&rest); *rest && *span <= LONGEST_SPAN; skip_spaces(&rest)) {
        int count;
        bool counted = read_number(&rest, 1, 9, &count);

        skip_spaces(&rest);

        time_t unit = read_unit(&rest);

        if (!unit)
            return fail(err,
                        "\"%s\" is no span of time; write one such as \"3 days\" or \"36 hours\"",
                        text_excerpt(err->arena, text, LONGEST_SHOWN));
        *span += unit * (counted ? count : 1);
    }
    return (*span > 0 && *span <= LONGEST_SPAN) ||
           fail(err, "a span of time is more than nothing, and at most ten years");
}

const char *when_plain(struct arena *arena, const char *text)
{
    struct buffer out = {.arena = arena};

    while (*text) {
        int32_t character = text_next(&text);

        if (character_is_space(character) || character == ',')
            text_add_character(&out, ' ');
        else if (!character_is_invisible(character) && !character_is_quote(character))
            text_add_character(&out, character_is_dash(character) ? '-' : character);
    }

    char *plain = text_lower(arena, text_trim(arena, buffer_text(&out)));

    if (text_ends(plain, "."))
        plain[strlen(plain) - 1] = '\0';
    return plain;
}

bool when_read_word(const char **text, const char *word)
{
    const char *rest = *text;

    if (!skip(&rest, word) || (isalpha((unsigned char)*word) && isalpha((unsigned char)*rest)))
        return false;
    skip_spaces(&rest);
    *text = rest;
    return true;
}

/* Three letters of it or more, with or without an s: "tue", "weds", "fridays", "sept.". */
static bool read_name(const char **text, const char *const *names, int count, int *index)
{
    size_t length = strspn(*text, "abcdefghijklmnopqrstuvwxyz");
    size_t stem = length - (length > 3 && (*text)[length - 1] == 's');

    for (int i = 0; stem >= 3 && i < count; i++) {
        if (strncmp(*text, names[i], stem) == 0) {
            *index = i;
            *text += length;
            skip(text, ".");
            skip_spaces(text);
            return true;
        }
    }
    return false;
}

bool when_read_weekday(const char **text, int *weekday)
{
    return read_name(text, weekdays, COUNT_OF(weekdays), weekday);
}

static bool read_day_of_month(const char **text, int *day)
{
    static const char *const endings[] = {"st", "nd", "rd", "th", "."};

    if (!read_number(text, 1, 2, day) || isdigit((unsigned char)**text) || **text == ':')
        return false;
    for (int i = 0; i < COUNT_OF(endings); i++)
        when_read_word(text, endings[i]);
    skip_spaces(text);
    return true;
}

/* "01 mar 2031" or "march 1st", with or without the year. */
static bool read_spelled_date(const char **text, struct date *date)
{
    bool month_first = read_name(text, months, COUNT_OF(months), &date->month);

    if (!read_day_of_month(text, &date->day) ||
        (!month_first && !read_name(text, months, COUNT_OF(months), &date->month)))
        return false;
    date->month++;
    if (strspn(*text, "0123456789") >= 4)
        read_number(text, 4, 4, &date->year);
    return true;
}

static bool read_iso_date(const char **text, struct date *date)
{
    if (!read_number(text, 4, 4, &date->year))
        return false;

    bool dashes = skip(text, "-");

    return read_number(text, dashes ? 1 : 2, 2, &date->month) && (!dashes || skip(text, "-")) &&
           read_number(text, dashes ? 1 : 2, 2, &date->day);
}

static bool read_date(const char **text, struct date *date)
{
    *date = (struct date){ANY, ANY, ANY, ANY, ANY};
    if (when_read_word(text, "today"))
        date->days_ahead = 0;
    else if (when_read_word(text, "tomorrow"))
        date->days_ahead = 1;
    if (date->days_ahead != ANY)
        return true;
    when_read_word(text, "on");
    when_read_weekday(text, &date->weekday);

    const char *rest = *text;
    struct date full = *date;

    if (strspn(rest, "0123456789") < 4 ? !read_spelled_date(&rest, &full)
                                       : !read_iso_date(&rest, &full))
        return date->weekday != ANY;
    skip_spaces(&rest);
    *text = rest;
    *date = full;
    return true;
}

bool when_is_date(const char *text)
{
    struct date date;

    return read_date(&text, &date) && date.day != ANY;
}

struct clock {
    int hour, minute, second;
    bool bare; /* an hour and nothing more, which may be morning or evening */
};

static bool read_clock(const char **text, struct clock *clock)
{
    int *smaller[] = {&clock->minute, &clock->second};
    int parts = 0;

    *clock = (struct clock){.hour = 12};
    if (!when_read_word(text, "at"))
        skip(text, "t");
    if (when_read_word(text, "noon"))
        return true;
    if (!read_number(text, 1, 2, &clock->hour))
        return false;
    while (parts < COUNT_OF(smaller) && (skip(text, ":") || isdigit((unsigned char)**text)))
        if (!read_number(text, 2, 2, smaller[parts++]))
            return false;
    /* A fraction of a second is dropped, but "20.30" is no hour and a fraction. */
    if (**text == '.' && parts < COUNT_OF(smaller))
        return false;
    if (skip(text, "."))
        *text += strspn(*text, "0123456789");
    skip_spaces(text);

    bool afternoon = when_read_word(text, "pm") || when_read_word(text, "p.m");

    if (!afternoon && !when_read_word(text, "am") && !when_read_word(text, "a.m")) {
        clock->bare = !parts;
        return true;
    }
    when_read_word(text, ".");

    bool on_dial = clock->hour >= 1 && clock->hour <= 12;

    clock->hour = clock->hour % 12 + (afternoon ? 12 : 0);
    return on_dial;
}

static bool clock_to_second(const struct clock *clock, int *second)
{
    *second = clock->hour * HOUR + clock->minute * MINUTE + clock->second;
    return clock->hour < 24 && clock->minute < 60 && clock->second < 60;
}

bool when_read_time_of_day(const char **text, int *second)
{
    struct clock clock;

    return read_clock(text, &clock) && !clock.bare && clock_to_second(&clock, second);
}

static bool date_fits(const struct date *date, time_t day)
{
    struct tm parts;

    if (!gmtime_r(&day, &parts))
        return false;
    if (date->day == ANY)
        return parts.tm_wday == date->weekday;
    return parts.tm_mon + 1 == date->month && parts.tm_mday == date->day;
}

/* The local midnight of the day meant: if that is left open, the first with `second` to come. */
static bool find_day(const struct date *date, int second, const char *zone, time_t now, time_t *day)
{
    if (date->year != ANY) {
        *day = timegm(&(struct tm){
            .tm_year = date->year - 1900, .tm_mon = date->month - 1, .tm_mday = date->day});
        return date_fits(date, *day);
    }
    *day = zone_midnight(zone, now);
    if (date->days_ahead != ANY) {
        *day += (time_t)date->days_ahead * DAY;
        return true;
    }
    for (int i = 0; i <= LONGEST_WAIT; i++, *day += DAY)
        if (date_fits(date, *day) && zone_from_local(zone, *day + second) > now)
            return true;
    return false;
}

static bool check_weekday(const struct date *date, time_t day, struct error *err)
{
    struct tm parts;
    char text[64];

    if (date->weekday == ANY || !gmtime_r(&day, &parts) || parts.tm_wday == date->weekday ||
        !strftime(text, sizeof text, "%d %b %Y is a %A", &parts))
        return true;
    return fail(err, "%s; correct the date or the day of the week", text);
}

/* An abbreviation is clear if the usual zone has it at about that time. NULL if it has not. */
static const char *zone_abbreviated(struct arena *arena, const char *word, const char *usual,
                                    time_t about)
{
    /* The day after, for the second of two times that read alike. */
    for (time_t when = about; when <= about + DAY; when += DAY)
        if (text_equal(word, text_lower(arena, zone_abbreviation(arena, usual, when))))
            return zone_fixed_at(arena, usual, when);
    return NULL;
}

bool when_parse_in(const char *text, const char *zone, time_t now, time_t *when, struct error *err)
{
    const char *shown = text_excerpt(err->arena, text, LONGEST_SHOWN);
    const char *rest = when_plain(err->arena, text);
    struct date date;
    struct clock clock;
    int second;
    time_t day;

    if (skip(&rest, "in ") || skip(&rest, "+")) {
        if (!span_parse(rest, when, err))
            return false;
        *when = when_after(now, *when);
        return true;
    }
    if (!read_date(&rest, &date) || !read_clock(&rest, &clock) || (clock.bare && date.year == ANY))
        return fail(err,
                    "\"%s\" is no date and time; write one such as 2031-03-01T20:00Z, "
                    "\"2031-03-01 20:00 +01:00\" or \"IN 3 days\"",
                    shown);
    if (!clock_to_second(&clock, &second) || !find_day(&date, second, zone, now, &day))
        return fail(err, "there is no such day or time as \"%s\"; the order is year, month, day",
                    shown);
    when_read_word(&rest, "in");
    if (*rest) {
        zone = zone_abbreviated(err->arena, rest, zone, zone_from_local(zone, day + second));
        if (!zone)
            zone = zone_find(err->arena, rest, err);
        if (!zone)
            return false;
        /* It may be another day there. */
        find_day(&date, second, zone, now, &day);
    }
    *when = zone_from_local(zone, day + second);
    return check_weekday(&date, day, err);
}

bool day_parse_in(const char *text, const char *zone, time_t now, time_t *start, time_t *end,
                  struct error *err)
{
    const char *shown = text_excerpt(err->arena, text, LONGEST_SHOWN);
    const char *rest = when_plain(err->arena, text);
    struct date date;
    time_t day;

    if (!read_date(&rest, &date) || *rest)
        return fail(err, "\"%s\" is no date; write one such as 2027-08-01 or \"1 August\"", shown);
    if (!find_day(&date, DAY, zone, now, &day))
        return fail(err, "there is no such day as \"%s\"; the order is year, month, day", shown);
    *start = zone_from_local(zone, day);
    *end = zone_from_local(zone, day + DAY);
    if (*start == *end)
        return fail(err, "the clocks of %s skip \"%s\"; name the day after", zone, shown);
    return check_weekday(&date, day, err);
}

time_t when_after(time_t now, time_t span)
{
    return span < HOUR ? now + span : MINUTE * div_up(now + span, MINUTE);
}

const char *when_text_in(struct arena *arena, time_t when, const char *zone)
{
    time_t local = zone_to_local(zone, when);
    char text[64];
    struct tm parts;

    if (!when || !gmtime_r(&local, &parts) ||
        !strftime(text, sizeof text, parts.tm_sec ? "%a %d %b %Y %H:%M:%S" : "%a %d %b %Y %H:%M",
                  &parts))
        return NULL;
    return arena_printf(arena, "%s %s", text, zone_abbreviation(arena, zone, when));
}

const char *when_text(struct arena *arena, time_t when)
{
    return when_text_in(arena, when, NULL);
}

const char *span_text(struct arena *arena, time_t span)
{
    text_list parts = {0};

    for (int i = 0; i < COUNT_OF(units); i++) {
        long long count = span / units[i].seconds;

        span %= units[i].seconds;
        if (count)
            list_add(arena, &parts,
                     arena_printf(arena, "%lld %s%s", count, units[i].name, plural(count)));
    }
    return text_join(arena, parts, " ");
}
