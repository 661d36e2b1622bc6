#include "host/archive/verify.h"

#include "base/text.h"
#include "host/tabletop/adjournment.h"
#include "play/replay.h"

#include <string.h>

enum { LONGEST_FINDING = 600 };

/* Logged acts by which a record may depart from the rules. `naming` is a text that they hold. */
static int count_acts(const struct archive *archive, int turn, const char *command,
                      const char *naming)
{
    int count = 0;

    EACH (act, archive->log)
        count += (!turn || act.turn == turn) && text_equal(act.command, command) &&
                 strstr(act.result, naming);
    return count;
}

/* Players are shown the log, so what is not in it was done behind their backs. */
static bool is_logged(const struct archive *archive, const struct chapter *chapter, bool finished,
                      struct error *err)
{
    int turn = chapter->turn;

    if (chapter->edits.count && chapter->edits.count > count_acts(archive, turn, "EDIT", "") +
                                                           count_acts(archive, turn, "RULE", ""))
        return fail(err, "it has an edit that is not in the game master's log");
    if (chapter->salt && !count_acts(archive, 0, "UNLOCK", chapter->salt))
        return fail(err, "its dice have a salt that is not in the game master's log");
    EACH (battle, chapter->battles) {
        const char *entry = battle_entry(err->arena, battle);

        if (!count_acts(archive, turn, "RESULT", entry) &&
            !count_acts(archive, turn, "ROLL", entry))
            return fail(err, "the result of battle %d is not in the game master's log",
                        battle.number);
    }
    return !finished || count_acts(archive, turn, "FINISH", "") ||
           fail(err, "the game is over, though neither the rules nor a logged FINISH ended it");
}

static struct side_orders *orders_by_side(const struct chapter *chapter, struct error *err)
{
    const struct setting *setting = chapter->world->setting;
    struct side_orders *orders =
        arena_array(err->arena, (size_t)setting->sides.count, sizeof *orders);
    int side;

    EACH (order, chapter->orders)
        if (setting_find_side(setting, order.side, &side, err))
            list_add(err->arena, &orders[side].lines, order.text);
    return orders;
}

static struct results *results_in(const struct chapter *chapter, struct arena *arena)
{
    struct results *results = NEW(arena, struct results);

    results->arena = arena;
    EACH (battle, chapter->battles)
        list_add(arena, &results->known, (struct known_result){battle.mark, .text = battle.result});
    return results;
}

struct trial {
    const struct archive *archive;
    struct verdict *verdict;
    struct arena *arena; /* the verdict's */
    struct chapter last;
    bool doubted;
};

static struct finding found(const struct trial *trial, int turn, const struct error *err)
{
    return (struct finding){turn, text_excerpt(trial->arena, err->text, LONGEST_FINDING)};
}

/* A turn's edits may have been made before the program was changed for the one that ran it. */
static const char *other_version(const struct trial *trial, const struct chapter *chapter)
{
    if (!text_equal(chapter->version, PACKAGE_VERSION))
        return chapter->version;
    return chapter->edits.count && !text_equal(trial->last.version, PACKAGE_VERSION)
               ? trial->last.version
               : NULL;
}

static void try_turn(struct trial *trial, const struct chapter *chapter, struct error *err)
{
    const struct campaign *campaign = &trial->archive->campaign;
    struct verdict *verdict = trial->verdict;
    bool open = chapter->turn > campaign->turn;
    const char *other = other_version(trial, chapter);
    struct replay replay = {
        .before = trial->last.world,
        .doubted = trial->doubted,
        .last_dice = recorded_dice(campaign->seed, trial->last.salt),
        .edits = chapter->edits,
        .dice = recorded_dice(campaign->seed, chapter->salt),
        .orders = open ? NULL : orders_by_side(chapter, err),
        .results = results_in(chapter, err->arena),
        .finished =
            open && campaign->status == CAMPAIGN_ENDED && !world_has_ended(trial->last.world),
        .after = chapter->world,
    };

    trial->doubted = !replay_agrees(&replay, err);
    if (trial->doubted && other && !verdict->unverifiable_turns++) {
        verdict->unverifiable = found(trial, chapter->turn, err);
        verdict->other_version = arena_strdup(trial->arena, other);
    }
    if ((trial->doubted && !other) || !is_logged(trial->archive, chapter, replay.finished, err))
        verdict->differs = found(trial, chapter->turn, err);
    else
        verdict->agreed += !open && !trial->doubted;
}

static void take_note(const struct trial *trial, const struct chapter *chapter)
{
    struct verdict *verdict = trial->verdict;
    struct arena *arena = trial->arena;

    if (chapter->altered && !verdict->altered.where)
        verdict->altered = (struct finding){chapter->turn, "its checksum is wrong"};
    verdict->salted_turns += chapter->salt != NULL;
    EACH (battle, chapter->battles)
        verdict->results += !text_equal(battle.result, RESULT_ROLLED);
    EACH (edit, chapter->edits)
        list_add(arena, &verdict->edits,
                 arena_printf(arena, "turn %d: %s %s", chapter->turn, edit.rule ? "RULE" : "EDIT",
                              text_excerpt(arena, edit.line, 2 * LONGEST_NAME)));
}

bool archive_verify(struct archive *archive, struct verdict *verdict,
                    void (*progress)(int turn, int turns), struct error *err)
{
    struct trial trial = {archive, verdict, err->arena, .doubted = true};
    struct arena *last_arena = arena_new();
    int open = open_turn(&archive->campaign);
    bool read = true;

    *verdict = (struct verdict){0};
    for (int turn = 0; read && turn <= open && !verdict->differs.where; turn++) {
        struct error brief = {.arena = arena_new()};
        struct chapter chapter;

        read = archive->load(archive, turn, &chapter, &brief) || fail(err, "%s", brief.text);
        if (read) {
            take_note(&trial, &chapter);
            if (turn)
                try_turn(&trial, &chapter, &brief);
            trial.last = chapter;
        }
        arena_free(last_arena);
        last_arena = brief.arena;
        if (progress)
            progress(turn, open);
    }
    arena_free(last_arena);
    return read;
}
