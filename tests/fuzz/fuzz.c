#include "fuzz/fuzz.h"

#include "base/log.h"
#include "base/text.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const struct fuzz_target fuzz_targets[] = {
    {"archives", fuzz_archives},
    {"commands", fuzz_commands},
    {"mail", fuzz_mail},
    {"orders", fuzz_orders},
    {"scenarios", fuzz_scenarios},
    {"templates", fuzz_templates},
    {0},
};

bool fuzz_run(const struct fuzz_target *target, struct bytes input)
{
    struct error err = {.arena = arena_new()};

    input.data = arena_copy(err.arena, input.data, input.length);

    bool accepted = target->run(input, &err);

    if (!accepted)
        must_be_words(err.text);
    arena_free(err.arena);
    return accepted;
}

void fuzz_broken(const char *file, int line, const char *promise, const char *detail)
{
    (void)fprintf(stderr, "%s:%d: broken: %s\n%.3000s\n", file, line, promise,
                  detail ? detail : "");
    abort();
}

void must_be_words(const char *text)
{
    must(text && *text && text_is_utf8(bytes_of(text)), text);
}

void must_be_alike(const char *one, const char *other)
{
    enum { BEFORE = 200 };
    size_t same = 0;

    while (one[same] && one[same] == other[same])
        same++;

    size_t from = same - MIN(same, BEFORE);

    must(one[same] == other[same],
         arena_printf(fuzz_lasting(), "%.400s\nis not\n%.400s", one + from, other + from));
}

file_list fuzz_files(struct arena *arena, struct bytes input)
{
    static const char opening[] = "== ";
    const char *end = input.data + input.length;
    struct buffer file = {.arena = arena};
    const char *name = "";
    file_list files = {0};

    for (const char *line = input.data, *next; line < end; line = next) {
        next = memchr(line, '\n', (size_t)(end - line));
        next = next ? next + 1 : end;
        if (!text_starts(line, opening)) {
            buffer_add(&file, line, (size_t)(next - line));
            continue;
        }
        if (line > input.data)
            list_add(arena, &files, (struct named_file){name, buffer_bytes(&file)});
        line += strlen(opening);
        name = text_trim(arena, text_decode(arena, (struct bytes){line, (size_t)(next - line)}));
        file = (struct buffer){.arena = arena};
    }
    list_add(arena, &files, (struct named_file){name, buffer_bytes(&file)});
    return files;
}

const char *fuzz_word(struct arena *arena, const char *heading, int place)
{
    for (; place > 0; place--) {
        heading += strcspn(heading, " ");
        heading += strspn(heading, " ");
    }
    return arena_copy(arena, heading, strcspn(heading, " "));
}

static struct arena *lasting;
static char *scratch;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *where)
{
    (void)status, (void)kind, (void)where;
    return remove(path);
}

static void clear_up(void)
{
    if (scratch)
        nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    arena_free(lasting);
}

struct arena *fuzz_lasting(void)
{
    if (!lasting) {
        lasting = arena_new();
        must(atexit(clear_up) == 0, NULL);
    }
    return lasting;
}

const struct templates *fuzz_shipped_templates(void)
{
    static const struct templates *templates;
    struct error err = {.arena = fuzz_lasting()};

    if (!templates)
        templates = templates_load(err.arena, NULL, &err);
    must(templates, err.text);
    return templates;
}

const char *fuzz_scratch(const char *name)
{
    if (!scratch) {
        const char *temporary = getenv("TMPDIR");

        scratch =
            arena_printf(fuzz_lasting(), "%s/galloper-fuzz-XXXXXX", temporary ? temporary : "/tmp");
        must(mkdtemp(scratch), scratch);
    }
    return path_join(fuzz_lasting(), scratch, name);
}

struct host *fuzz_new_host(const char *name)
{
    struct error err = {.arena = fuzz_lasting()};
    const char *folder = fuzz_scratch(name);
    struct host *host =
        host_init(folder, "games@example.test", &err) ? host_open(err.arena, folder, &err) : NULL;

    must(host, err.text);
    log_only(LOG_LEVEL_ERROR);
    return host;
}
