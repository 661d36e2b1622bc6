/* A template, and below it "== NAME" for each partial and "== data.json" for the data. */
#include "fuzz/fuzz.h"

#include "base/text.h"
#include "report/mustache.h"

enum { LONGEST_TEXT = 5 };

static bool find_partial(const void *partials, const char *name, const struct mustache **partial,
                         struct error *err)
{
    (void)err;
    *partial = index_get(partials, name);
    return true;
}

static const char *render(const struct mustache *template, const cJSON *data,
                          struct mustache_options options, struct error *err)
{
    struct buffer out = {.arena = err->arena};
    bool rendered = mustache_render(&out, template, data, &options, err);

    must(rendered ? text_is_utf8(buffer_bytes(&out)) : !out.length, buffer_text(&out));
    return rendered ? buffer_text(&out) : NULL;
}

static const cJSON *read_data(const char *text, struct error *err)
{
    const cJSON *data = json_parse(err->arena, text, err);

    if (!data)
        return NULL;

    const char *printed = json_text(err->arena, data, JSON_COMPACT);
    const cJSON *again = json_parse(err->arena, printed, err);

    must(again, err->text);
    must_be_alike(printed, json_text(err->arena, again, JSON_COMPACT));
    return data;
}

bool fuzz_templates(struct bytes input, struct error *err)
{
    struct arena *arena = err->arena;
    file_list files = fuzz_files(arena, input);
    const cJSON *data = json_object(arena);
    struct index partials = {0};

    EACH (file, files) {
        const char *text = text_decode(arena, file.bytes);
        const void *read;

        if (text_equal(file.name, "data.json")) {
            read = data = read_data(text, err);
        } else {
            read = mustache_compile(arena, file.name, text, err);
            index_put(arena, &partials, file.name, read);
        }
        if (!read)
            return false;
    }

    const struct mustache *template = index_get(&partials, "");
    struct mustache_options options = {.find_partial = find_partial, .self = &partials};

    if (!template)
        return fail(err, "there is no template");

    const char *plain = render(template, data, options, err);

    options.html = true;
    options.longest = LONGEST_TEXT;
    return plain && render(template, data, options, err);
}
