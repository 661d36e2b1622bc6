#include "host/zone.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_SHOWN = 60, FURTHEST_HOURS = 14 };

struct place {
    const char *name;
    const char *zone; /* the same, unless the name is a link */
};

typedef LIST(struct place) place_list;

/* Each is used in several places, or is written all year for clocks that change in summer. */
static const struct {
    const char *words;
    const char *advice;
} abbreviations[] = {
    {"est edt et", "America/New_York or Australia/Sydney"},
    {"cst cdt ct", "America/Chicago or Asia/Shanghai"},
    {"mst mdt mt", "America/Denver or America/Phoenix"},
    {"pst pdt pt", "America/Los_Angeles or Asia/Manila"},
    {"ast adt", "America/Halifax or Asia/Riyadh"},
    {"hst", "Pacific/Honolulu"},
    {"bst", "Europe/London or Asia/Dhaka"},
    {"ist", "Asia/Kolkata, Europe/Dublin or Asia/Jerusalem"},
    {"wet west", "Europe/Lisbon"},
    {"cet cest met mez mesz", "Europe/Berlin or Europe/Paris"},
    {"eet eest", "Europe/Athens or Africa/Cairo"},
    {"msk", "Europe/Moscow"},
    {"jst", "Asia/Tokyo"},
    {"aest aedt", "Australia/Sydney or Australia/Brisbane"},
    {"nzst nzdt", "Pacific/Auckland"},
};

/* Ends of names that mislead alone: "East" is in Brazil, and "Samoa" a day behind Apia. */
static const char VAGUE_ENDS[] = "north south east west general continental act samoa victoria";

static bool is_among(struct arena *arena, const char *word, const char *words)
{
    text_list list = text_split(arena, words, ' ');

    EACH (other, list)
        if (text_equal(word, other))
            return true;
    return false;
}

static const char *tzdata_path(struct arena *arena, const char *name)
{
    const char *folder = getenv("TZDIR");

    return arena_printf(arena, "%s/%s", folder && *folder ? folder : "/usr/share/zoneinfo", name);
}

static int read_digits(const char **text, size_t digits)
{
    int number = 0;

    for (; digits && isdigit((unsigned char)**text); digits--)
        number = 10 * number + *(*text)++ - '0';
    return number;
}

/* "z", "utc", "gmt+1", "-0500", "utc+05:30". */
static bool read_offset(const char *text, long *offset)
{
    *offset = 0;
    if (text_starts(text, "utc") || text_starts(text, "gmt"))
        text += strlen("utc");
    else if (*text == 'z')
        text++;
    text += strspn(text, " ");
    if (!*text)
        return true;
    if (!strchr("+-", *text) || !isdigit((unsigned char)text[1]))
        return false;

    long sign = *text++ == '-' ? -1 : 1;
    long hours = read_digits(&text, 2);

    text += *text == ':' && text[1];

    size_t left = strlen(text);
    long minutes = read_digits(&text, 2);

    *offset = sign * (hours * HOUR + minutes * MINUTE);
    return !*text && left != 1 && hours <= FURTHEST_HOURS && minutes < 60;
}

static const char *offset_text(struct arena *arena, long offset)
{
    if (!offset)
        return "UTC";
    return arena_printf(arena, "UTC%c%02ld:%02ld", offset < 0 ? '-' : '+', labs(offset) / HOUR,
                        labs(offset) % HOUR / MINUTE);
}

/* tzdata.zi has a line "Z NAME ..." for each zone, and "L ZONE NAME" for each other name. */
static bool read_places(struct arena *arena, place_list *places, struct error *err)
{
    struct bytes contents;

    if (!file_read(arena, tzdata_path(arena, "tzdata.zi"), &contents, err))
        return fail_in(err, "time zones need the package tzdata; install it, or use UTC");

    text_list lines = text_lines(arena, text_decode(arena, contents));

    EACH (line, lines) {
        if (!text_starts(line, "Z ") && !text_starts(line, "L "))
            continue;

        text_list fields = text_split(arena, line, ' ');

        if (fields.count < 3)
            continue;

        const char *name = fields.at[*line == 'L' ? 2 : 1];

        /* Names in capitals, such as EST, are abbreviations. */
        if (!text_equal(name, text_upper(arena, name)) && !text_equal(name, "Factory"))
            list_add(arena, places, (struct place){name, fields.at[1]});
    }
    return true;
}

static const char *key_of(struct arena *arena, const char *name)
{
    char *spaced = arena_strdup(arena, name);

    for (char *at = spaced; *at; at++)
        if (*at == '_' || *at == '-')
            *at = ' ';
    return text_fold(arena, spaced);
}

static const char *city_of(const char *name)
{
    const char *slash = strrchr(name, '/');

    return slash ? slash + 1 : name;
}

/* The place of that full name, or else one for each zone that has a name which ends so. */
static place_list places_called(struct arena *arena, place_list places, const char *key)
{
    place_list found = {0};

    EACH (place, places) {
        if (text_equal(key, key_of(arena, place.name))) {
            list_add(arena, &found, place);
            return found;
        }
    }
    EACH (place, places) {
        if (!text_equal(key, key_of(arena, city_of(place.name))) ||
            text_starts(place.name, "Etc/") || is_among(arena, key, VAGUE_ENDS))
            continue;

        bool known = false;

        EACH (other, found)
            known |= text_equal(other.zone, place.zone);
        if (!known)
            list_add(arena, &found, place);
    }
    return found;
}

static const char *advice_for(struct arena *arena, place_list places, const char *key)
{
    text_list names = {0};

    EACH (place, places)
        if (!text_starts(place.name, "Etc/"))
            list_add(arena, &names, strchr(key, '/') ? place.name : city_of(place.name));

    const char *nearest = text_nearest(key, names);
    place_list found =
        places_called(arena, places, nearest ? key_of(arena, nearest) : city_of(key));

    if (found.count)
        return arena_printf(arena, "did you mean \"%s\"?", found.at[0].name);
    return "write one such as Europe/Berlin, \"New York\", UTC or +01:00";
}

/* Only a name from tzdata's own list is ever given, so what is typed never becomes a path. */
static const char *find(struct arena *arena, const char *typed, struct error *err)
{
    const char *shown = text_excerpt(arena, typed, LONGEST_SHOWN);
    char *text = text_lower(arena, text_strip(arena, typed));
    place_list places = {0};
    long offset;

    if (text_ends(text, " time"))
        text[strlen(text) - strlen(" time")] = '\0';
    if (*text && read_offset(text, &offset))
        return offset_text(arena, offset);
    if (*text == '/' || strstr(text, "..") || strstr(text, "./"))
        return fail_null(err, "\"%s\" is a path, and no time zone; write one such as Europe/Berlin",
                         shown);

    const char *key = key_of(arena, text);

    for (int i = 0; i < COUNT_OF(abbreviations); i++)
        if (is_among(arena, key, abbreviations[i].words))
            return fail_null(err,
                             "the time zone \"%s\" is ambiguous, as to the place or to summer "
                             "time; name a place, such as %s",
                             shown, abbreviations[i].advice);
    if (!read_places(arena, &places, err))
        return NULL;

    place_list found = places_called(arena, places, key);

    if (!found.count)
        return fail_null(err, "there is no time zone \"%s\"; %s", shown,
                         advice_for(arena, places, key));
    if (found.count > 1) {
        text_list names = {0};

        EACH (place, found)
            list_add(arena, &names, place.name);
        return fail_null(err, "the time zone \"%s\" is ambiguous; write %s", shown,
                         text_series(arena, names, " or "));
    }

    struct place place = found.at[0];

    if (text_equal(place.zone, "Etc/UTC") || text_equal(place.zone, "Etc/GMT"))
        return "UTC";
    /* Some systems list the old names, but pack their files apart. */
    if (file_is_plain(tzdata_path(arena, place.name)))
        return place.name;
    if (file_is_plain(tzdata_path(arena, place.zone)))
        return place.zone;
    return fail_null(err, "the time zone %s has no file; install the package tzdata again",
                     place.name);
}

const char *zone_find(struct arena *arena, const char *typed, struct error *err)
{
    struct arena *scratch = arena_new();
    const char *found = find(scratch, typed, err);
    const char *zone = text_copy(arena, found);

    arena_free(scratch);
    return zone;
}

struct reading {
    long offset;              /* in seconds east of Greenwich */
    const char *abbreviation; /* NULL if there is none in letters */
};

static void set_tz(const char *value)
{
    if (value ? setenv("TZ", value, 1) : unsetenv("TZ"))
        abort();
    tzset();
}

static struct reading reading_at(struct arena *arena, const char *zone, time_t when)
{
    struct reading reading = {0};
    struct tm parts;

    if (!zone || read_offset(text_lower(arena, zone), &reading.offset))
        return reading;
    if (!file_is_plain(tzdata_path(arena, zone)))
        return (struct reading){0};

    const char *tz = getenv("TZ");
    const char *before = text_copy(arena, tz);

    set_tz(arena_printf(arena, ":%s", zone));
    if (localtime_r(&when, &parts)) {
        reading.offset = parts.tm_gmtoff;
        if (isalpha((unsigned char)*parts.tm_zone))
            reading.abbreviation = arena_strdup(arena, parts.tm_zone);
    }
    set_tz(before);
    return reading;
}

static long offset_at(const char *zone, time_t when)
{
    if (!zone)
        return 0;

    struct arena *scratch = arena_new();
    long offset = reading_at(scratch, zone, when).offset;

    arena_free(scratch);
    return offset;
}

time_t zone_to_local(const char *zone, time_t when)
{
    return when + offset_at(zone, when);
}

/* No offset is as much as a day, so these two lie either side of any change that matters. */
time_t zone_from_local(const char *zone, time_t local)
{
    time_t by_old = local - offset_at(zone, local - DAY);
    time_t by_new = local - offset_at(zone, local + DAY);

    if (by_old == by_new || zone_to_local(zone, by_old) == local)
        return by_old;
    return zone_to_local(zone, by_new) == local ? by_new : by_old;
}

time_t zone_midnight(const char *zone, time_t when)
{
    time_t local = zone_to_local(zone, when);

    return local - (local % DAY + DAY) % DAY;
}

const char *zone_abbreviation(struct arena *arena, const char *zone, time_t when)
{
    struct reading reading = reading_at(arena, zone, when);

    return reading.abbreviation ? reading.abbreviation : offset_text(arena, reading.offset);
}

const char *zone_fixed_at(struct arena *arena, const char *zone, time_t when)
{
    return offset_text(arena, offset_at(zone, when));
}
