#include "host/config.h"

#include "base/file.h"
#include "base/index.h"
#include "base/text.h"
#include "mail/compose.h"
#include "world/field.h"

#include <ini.h>
#include <string.h>

enum { LONGEST_LINE = 8192, DAY_SECONDS = 24 * 60 * 60, YEAR_MINUTES = 365 * 24 * 60 };

static const char *const token_places[] = {"message-id", "plus-address", NULL};
static const char *const handlings[] = {"leave", "move", "delete", NULL};

#define SETTING(key, member, ...) FIELD_AS(key, struct config, member, __VA_ARGS__)
#define ACCOUNT(section)                                                                           \
    SETTING(#section ".url", section.url, FIELD_TEXT),                                             \
        SETTING(#section ".user", section.user, FIELD_TEXT),                                       \
        SETTING(#section ".password_file", section.password_file, FIELD_TEXT),                     \
        SETTING(#section ".ca_file", section.ca_file, FIELD_TEXT),                                 \
        SETTING(#section ".timeout_seconds", section.timeout_seconds, FIELD_WHOLE, .least = 1,     \
                .most = 3600, .usual = ACCOUNT_TIMEOUT_SECONDS),                                   \
        SETTING(#section ".oauth_url", section.oauth_url, FIELD_TEXT),                             \
        SETTING(#section ".oauth_client_id", section.oauth_client_id, FIELD_TEXT),                 \
        SETTING(#section ".oauth_client_secret_file", section.oauth_client_secret_file,            \
                FIELD_TEXT),                                                                       \
        SETTING(#section ".oauth_refresh_token_file", section.oauth_refresh_token_file,            \
                FIELD_TEXT)

/* clang-format off */
static const struct record config_record = RECORD(struct config,
    SETTING("host.address", address, FIELD_TEXT),
    SETTING("host.name", name, FIELD_TEXT),
    SETTING("host.reply_token", reply_token, FIELD_CHOICE, .choices = token_places),
    SETTING("host.alert_program", alert_program, FIELD_TEXT),
    SETTING("host.alert_minutes", alert_minutes, FIELD_WHOLE, .most = YEAR_MINUTES, .usual = 10),
    SETTING("host.respite_minutes", respite_minutes, FIELD_WHOLE, .most = YEAR_MINUTES, .usual = 720),
    SETTING("host.backup_hours", backup_hours, FIELD_WHOLE, .most = YEAR_MINUTES / 60, .usual = 24),
    SETTING("host.backups_kept", backups_kept, FIELD_WHOLE, .least = 1, .most = 10000, .usual = 7),
    SETTING("host.backup_folder", backup_folder, FIELD_TEXT),
    SETTING("host.creators", creators, FIELD_TEXT),
    ACCOUNT(inbox),
    SETTING("inbox.poll_seconds", poll_seconds, FIELD_WHOLE, .least = 1, .most = DAY_SECONDS, .usual = 60),
    SETTING("inbox.handled", inbox_options.handled, FIELD_CHOICE, .choices = handlings),
    SETTING("inbox.handled_folder", inbox_options.handled_folder, FIELD_TEXT),
    SETTING("inbox.junk_folder", inbox_options.junk_folder, FIELD_TEXT),
    SETTING("inbox.trusted_authentication", trusted_authentication, FIELD_TEXT),
    ACCOUNT(outbox),
    SETTING("outbox.mails_per_minute", mails_per_minute, FIELD_WHOLE, .most = 1000000),
    SETTING("outbox.mails_per_day", mails_per_day, FIELD_WHOLE, .most = 100000000));
/* clang-format on */

struct reader {
    struct reading reading;
    struct config *config;
    text_list lines;
    int line;
    struct index given;
    int failed_at; /* the line of the first setting that was refused */
};

text_list config_settings(struct arena *arena)
{
    text_list names = {0};

    for (const struct field *field = config_record.fields; field->name; field++)
        list_add(arena, &names, field->name);
    return names;
}

static bool refuse_key(struct reading *reading, const char *section, const char *key)
{
    struct arena *arena = reading->arena;
    text_list names = config_settings(arena);
    text_list sections = {0};
    text_list keys = {0};
    const char *home = NULL;

    EACH (name, names) {
        text_list parts = text_split(arena, name, '.');

        if (!sections.count || !text_equal(sections.at[sections.count - 1], parts.at[0]))
            list_add(arena, &sections, parts.at[0]);
        if (text_equal(parts.at[0], section))
            list_add(arena, &keys, parts.at[1]);
        else if (!home && text_equal(parts.at[1], key))
            home = parts.at[0];
    }
    key = text_excerpt(arena, key, LONGEST_NAME);
    if (*section && !keys.count)
        return fail(reading->err, "\"%s\" is in the unknown section [%s]%s", key, section,
                    text_suggest(arena, section, sections));
    if (home)
        return fail(reading->err, "\"%s\" belongs under [%s]", key, home);
    if (text_equal(key, "password"))
        return fail(reading->err, "unknown key \"password\"; put it in a file of its own, and name "
                                  "that with \"password_file\"");

    const char *nearest = text_nearest(key, keys);

    if (nearest)
        return fail(reading->err, "unknown key \"%s\"; did you mean \"%s\"?", key, nearest);
    return fail(reading->err, "unknown key \"%s\"; [%s] takes %s", key, section,
                text_series(arena, keys, " and "));
}

static bool set(struct reader *reader, const char *section, const char *key, const char *text)
{
    struct reading *reading = &reader->reading;
    const char *name = arena_printf(reading->arena, "%s.%s", section, key);
    const struct field *field = record_field(&config_record, name);
    size_t length = strlen(text);
    struct value value;
    int number;

    if (!field)
        return refuse_key(reading, section, key);
    if (index_get(&reader->given, name))
        return fail(reading->err, "\"%s\" is set twice under [%s]; keep one", key, section);
    index_put(reading->arena, &reader->given, name, field);
    if (length >= 2 && text[0] == '"' && text[length - 1] == '"')
        text = arena_copy(reading->arena, text + 1, length - 2);
    if (field->type == FIELD_WHOLE && text_to_int(text, INT32_MIN, INT32_MAX, &number))
        value = value_whole(number);
    else if (field->type == FIELD_CHOICE)
        value = value_text(text_lower(reading->arena, text));
    else if (field->offset == offsetof(struct config, address))
        value = value_text(address_parse(reading->arena, text, reading->err));
    else /* Only the Junk folder means something by being empty. */
        value = value_text(*text || text_equal(key, "junk_folder") ? text : NULL);
    if (field->offset == offsetof(struct config, address) && !value.text)
        return fail_in(reading->err, "%s", key);
    return field_set(reading, field, reader->config, value) || fail_in(reading->err, "%s", key);
}

static int take_setting(void *self, const char *section, const char *key, const char *text)
{
    struct reader *reader = self;
    struct arena *arena = reader->reading.arena;

    text = text_strip(arena, text ? text : "");
    if (reader->failed_at || set(reader, text_fold(arena, section), text_fold(arena, key), text))
        return 1;
    reader->failed_at = reader->line;
    if (strstr(text, " #") || strstr(text, " ;"))
        error_set(reader->reading.err, "%s (a comment needs a line of its own)",
                  reader->reading.err->text);
    return 1;
}

static char *give_line(char *buffer, int size, void *self)
{
    struct reader *reader = self;

    if (reader->line == reader->lines.count)
        return NULL;

    const char *line = text_strip(reader->reading.arena, reader->lines.at[reader->line++]);

    if (strlen(line) >= (size_t)size && !reader->failed_at) {
        reader->failed_at = reader->line;
        error_set(reader->reading.err, "the line is longer than %d bytes", size - 1);
    }
    (void)snprintf(buffer, (size_t)size, "%s", line);
    return buffer;
}

static bool parse(struct arena *arena, const char *text, struct config *config, struct error *err)
{
    struct reader reader = {{arena, NULL, err, false}, config, .lines = text_lines(arena, text)};

    ini_max_line = LONGEST_LINE;
    ini_allow_inline_comments = false; /* a URL or a path may hold a semicolon */
    ini_allow_multiline = false;

    int garbled = ini_parse_stream(give_line, &reader, take_setting, &reader);

    if (garbled && (!reader.failed_at || garbled < reader.failed_at))
        return fail(err, "line %d: expected [section], key = value, or a comment after ;", garbled);
    if (reader.failed_at)
        return fail_in(err, "line %d", reader.failed_at);
    return config->address || fail(err, "\"address\" is missing under [host]");
}

bool config_read(struct arena *arena, const char *folder, struct config *config, struct error *err)
{
    const char *path = path_join(arena, folder, "galloper.conf");
    const char *text = file_read_text(arena, path, err);

    record_clear(&config_record, config);
    if (!text)
        return false;
    if (!parse(arena, text, config, err))
        return fail_in(err, "%s", path);
    config->name = config->name ? config->name : "Galloper";
    config->backup_folder = config->backup_folder ? config->backup_folder : "backups";
    config->inbox.url = config->inbox.url ? config->inbox.url : "maildir:mail/in";
    config->outbox.url = config->outbox.url ? config->outbox.url : "maildir:mail/out";
    config->inbox.folder = config->outbox.folder = folder;
    return true;
}
