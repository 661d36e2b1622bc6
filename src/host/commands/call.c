/* What the commands share: reading what follows the keyword, and saying what was done. */
#include "host/commands/handlers.h"

#include "base/text.h"
#include "host/founding.h"
#include "host/post.h"
#include "host/when.h"
#include "world/state.h"

#include <string.h>

enum { LONGEST_SHOWN = 60 };

void say(struct call *call, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    buffer_printf(&call->result, "%s\n", arena_vprintf(call->job->arena, format, args));
    va_end(args);
}

bool takes_nothing(struct call *call)
{
    return !call->words.count ||
           fail(call->job->err,
                "\"%s\" does not belong here; this command stands alone on its line",
                text_excerpt(call->job->arena, call->rest, LONGEST_SHOWN));
}

bool takes_only(const struct call *call, const char *phrase)
{
    return call->words.count && words_match(call->words, phrase) == call->words.count;
}

const char *before_word(struct arena *arena, const char *text, const char *word, const char **after)
{
    const char *padded = text_lower(arena, arena_printf(arena, " %s ", text));
    const char *found = strstr(padded, arena_printf(arena, " %s ", word));

    *after = found ? text_trim(arena, text + (found - padded) + strlen(word)) : NULL;
    return found ? text_trim(arena, arena_copy(arena, text, (size_t)(found - padded))) : text;
}

bool is_unfinished(const struct call *call)
{
    return call->campaign->status != CAMPAIGN_ENDED ||
           fail(call->job->err, "%s ended with turn %d", call->campaign->name,
                call->campaign->turn);
}

bool is_not_adjourned(const struct call *call)
{
    int turn = open_turn(call->campaign);

    if (!call->campaign->adjourned)
        return true;
    if (office_of(call->seat) != A_MASTER)
        return fail(call->job->err, "turn %d has closed; send this again when you have its report",
                    turn);
    return fail(call->job->err,
                "turn %d has closed, and waits for the tabletop; send this again when it has been "
                "run, or after ROLLBACK %d",
                turn, turn);
}

const char *address_in(struct call *call, const char *word)
{
    const char *link = strstr(word, "<mailto:");
    size_t length = link && link > word ? (size_t)(link - word) : strlen(word);

    return person_address(call->job, arena_copy(call->job->arena, word,
                                                length - (length && word[length - 1] == ',')));
}

struct seat *seat_named(struct call *call, const struct roll *roll, const char *text)
{
    struct arena *arena = call->job->arena;
    bool by_address = office_of(call->seat) == A_MASTER && strchr(text, '@');

    if (!*text)
        return fail_null(call->job->err, "say who: %s", call->command->usage);
    if (by_address) {
        /* Wherever it stands, as in a pasted row. */
        const char *start = strchr(text, '@');

        while (start > text && !strchr(" ,;|\"", start[-1]))
            start--;
        text = address_in(call, arena_copy(arena, start, strcspn(start, " ,;|\"")));
    }
    return text ? roll_find(call->job, roll, text, by_address) : NULL;
}

const struct view *callers_view(struct call *call)
{
    const struct world *world = job_world(call->job, call->campaign);
    int side;

    if (!world || !setting_find_side(world->setting, call->seat->side, &side, call->job->err))
        return NULL;
    return view_build(call->job->arena, world, side);
}

const char *time_for_caller(const struct call *call, time_t when)
{
    return when_text_in(call->job->arena, when, zone_of(call->campaign, call->seat));
}

void aftermath_add(struct aftermath *sum, const struct call *call)
{
    if (call->aftermath.warning)
        sum->warning = call->aftermath.warning;
    EACH (tiding, call->aftermath.assignments)
        list_add(call->job->arena, &sum->assignments, tiding);
}

bool aftermath_post(struct job *job, const struct campaign *campaign, const struct aftermath *sum)
{
    seat_list seats =
        sum->assignments.count ? seats_in(job->arena, job->store, campaign->id) : (seat_list){0};

    EACH (seat, seats) {
        text_list lines = {0};

        EACH (tiding, sum->assignments)
            if (tiding.seat == seat->id)
                list_add(job->arena, &lines, tiding.text);
        if (lines.count && !post_notice_to(job, campaign, (seat_list){&seat, 1, 1}, "assigned",
                                           text_join(job->arena, lines, "\n")))
            return false;
    }
    return true;
}
