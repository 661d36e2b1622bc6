#include "host/archive/discretion.h"

#include "base/text.h"
#include "base/words.h"
#include "play/difference.h"

#include <string.h>

static const char blank_password[] = "(withheld)";

static bool parts_words(int32_t character)
{
    return character_is_space(character) || character_is_quote(character) || character < ' ' ||
           (character < 0x80 && strchr("<>()[]{},;:\\", (int)character));
}

static bool could_be_a_word(const char *lower)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyz";

    return !lower[strspn(lower, letters)] || !strpbrk(lower, letters);
}

/* `announced` says whether the word "password" led up to it. */
static const char *discreet_word(struct arena *arena, const struct censor *censor, const char *word,
                                 bool *announced)
{
    const char *lower = text_lower(arena, word);
    bool suspect = *announced || !could_be_a_word(lower);

    *announced = text_equal(lower, "password") || (*announced && text_equal(lower, "is"));
    if (text_holds_address(word))
        return "(address)";
    return suspect && censor_knows(censor, word) ? blank_password : word;
}

const char *discreet_text(struct arena *arena, const struct censor *censor, const char *text)
{
    struct buffer out = {.arena = arena};
    bool announced = false;

    while (*text) {
        const char *end = text;
        const char *next = text;

        while (*next && !parts_words(text_next(&next)))
            end = next;
        while (end > text && strchr(".!?", end[-1]))
            end--;
        if (end > text)
            buffer_add_text(&out, discreet_word(arena, censor,
                                                arena_copy(arena, text, (size_t)(end - text)),
                                                &announced));
        buffer_add(&out, end, (size_t)(next - end));
        text = next;
    }
    return buffer_text(&out);
}

struct edit_line discreet_edit(struct arena *arena, const struct censor *censor,
                               struct edit_line edit)
{
    word_list words = words_of(arena, edit.line);
    int keys = edit.rule ? 1 : words_match(words, "side") * words.count;

    for (int i = 0; i < MIN(keys, words.count); i++) {
        const char *rest = words.at[i].rest;
        size_t kept = strlen(edit.line) - strlen(rest);

        if (is_prose(words.at[i].key + (words.at[i].key[0] == '/')))
            return (struct edit_line){edit.rule, arena_printf(arena, "%.*s%s", (int)kept, edit.line,
                                                              discreet_text(arena, censor, rest))};
    }
    return edit;
}

static void discreet_json(struct arena *arena, const struct censor *censor, cJSON *json)
{
    for (cJSON *item = json->child; item; item = item->next) {
        if (cJSON_IsString(item) && is_prose(item->string))
            json_set_text(item, discreet_text(arena, censor, item->valuestring));
        discreet_json(arena, censor, item);
    }
}

void discreet_world(const struct censor *censor, struct world *world)
{
    struct arena *arena = world->arena;
    struct error unused = {.arena = arena};
    cJSON *source = must_have(json_parse(arena, world->source, &unused));

    discreet_json(arena, censor, source);
    world->source = json_text(arena, source, JSON_COMPACT);
    EACH (side, world->sides)
        if (side->briefing)
            side->briefing = discreet_text(arena, censor, side->briefing);
}
