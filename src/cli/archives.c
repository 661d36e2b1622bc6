/* export, import, verify and chronicle. */
#include "cli/cli.h"

#include "base/file.h"
#include "base/text.h"
#include "host/archive/annals.h"
#include "host/archive/verify.h"
#include "host/founding.h"
#include "host/lock.h"
#include "host/seating.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_EDITS_SHOWN = 50 };

static bool write_piece(void *descriptor, struct bytes bytes, struct error *err)
{
    return file_write_descriptor(*(int *)descriptor, bytes, err);
}

/* By way of another name, so that a failure spoils no earlier archive. */
static bool write_archive(struct archive *archive, const char *path, struct error *err)
{
    bool direct = file_exists(path) && !file_is_plain(path);
    char *draft = arena_printf(err->arena, "%s.XXXXXX", path);
    int descriptor = direct ? open(path, O_WRONLY | O_CLOEXEC) : mkstemp(draft);

    if (descriptor < 0)
        return fail(err, "%s: cannot write: %s", path, strerror(errno));

    bool done = archive_write(archive, write_piece, &descriptor, err);

    if (done && !direct && (fsync(descriptor) != 0 || rename(draft, path) != 0))
        done = fail(err, "cannot write: %s", strerror(errno));
    close(descriptor);
    if (!done && !direct)
        unlink(draft);
    return done || fail_in(err, "%s", path);
}

static void warn_if_unfinished(const struct campaign *campaign, const char *what)
{
    if (campaign->status != CAMPAIGN_ENDED || campaign->withheld)
        print("The game is not over, and this %s: keep it from the players.\n", what);
}

int run_export(struct invocation *call)
{
    const char *path = call->operands.at[1];
    struct job job;

    if (!open_job(call, &job))
        return refused(call);
    store_begin_reading(job.store);

    const struct campaign *campaign = job_campaign(&job, call->operands.at[0]);
    bool written = campaign && write_archive(archive_of_campaign(&job, campaign), path, call->err);

    if (!store_end(job.store, written, call->err))
        return refused(call);
    if (file_is_plain(path)) {
        print("Wrote %s, with %d turn%s of %s.\n", path, campaign->turn, plural(campaign->turn),
              campaign->name);
        warn_if_unfinished(campaign, "holds the seed and every secret");
    }
    return EXIT_SUCCESS;
}

static void show_progress(int turn, int turns)
{
    (void)fprintf(stderr, "\rReplaying turn %d of %d \033[K", turn, turns - 1);
}

static bool replay(struct archive *archive, struct verdict *verdict, struct error *err)
{
    bool watched = isatty(STDERR_FILENO);
    bool read = archive_verify(archive, verdict, watched ? show_progress : NULL, err);

    if (watched)
        (void)fputs("\r\033[K", stderr);
    return read;
}

static const char *turn_name(struct arena *arena, const struct archive *archive, int turn)
{
    return arena_printf(arena, "turn %d%s", turn,
                        turn > archive->campaign.turn ? ", which has not been run," : "");
}

static bool is_untouched(const struct archive *archive, const struct verdict *verdict,
                         struct error *err)
{
    if (verdict->differs.where)
        return fail(err, "%s differs, so the record has been tampered with or damaged: %s",
                    turn_name(err->arena, archive, verdict->differs.turn), verdict->differs.where);
    return !verdict->altered.where ||
           fail(err, "%s has been changed since the archive was written: %s",
                turn_name(err->arena, archive, verdict->altered.turn), verdict->altered.where);
}

static const char *doubt(struct arena *arena, const struct archive *archive,
                         const struct verdict *verdict)
{
    return arena_printf(
        arena,
        "%s is unverifiable: the archive says that version %s ran it, and in version %s it comes "
        "out otherwise: %s\nThat proves no foul play, as the rules may have changed. Nor does it "
        "clear the game, as a forger could write any version there. Verify it with version %s. "
        "Such turns in all: %d",
        turn_name(arena, archive, verdict->unverifiable.turn), verdict->other_version,
        PACKAGE_VERSION, verdict->unverifiable.where, verdict->other_version,
        verdict->unverifiable_turns);
}

static void print_umpiring(const struct archive *archive, const struct verdict *verdict)
{
    print("Acts in the game master's log: %d. Turns with salted dice: %d. Edits: %d.\n",
          archive->log.count, verdict->salted_turns, verdict->edits.count);
    for (int i = 0; i < MIN(verdict->edits.count, MOST_EDITS_SHOWN); i++)
        print("  %s\n", verdict->edits.at[i]);
    if (verdict->edits.count > MOST_EDITS_SHOWN)
        print("  and %d more\n", verdict->edits.count - MOST_EDITS_SHOWN);
    if (verdict->results)
        print("Battles settled on the tabletop: %d.\n", verdict->results);
}

int run_verify(struct invocation *call)
{
    struct archive *archive = archive_open(call->operands.at[0], call->err);
    struct verdict verdict;

    if (!archive)
        return refused(call);

    const struct campaign *campaign = &archive->campaign;

    print("%s: %s, %s %d turn%s.\n", campaign->name, campaign->title,
          campaign->status == CAMPAIGN_ENDED ? "ended after" : "unfinished after", campaign->turn,
          plural(campaign->turn));
    print("The seed's SHA-256 hash, which must be the one in your opening report:\n%s\n",
          campaign_seed_hash(call->arena, campaign));
    if (campaign->seed_chosen)
        print("The seed was chosen by hand, so whoever chose it could foretell the dice.\n");
    if (!replay(archive, &verdict, call->err))
        return refused(call);
    if (!verdict.differs.where)
        print_umpiring(archive, &verdict);
    print("Turns that replay exactly as recorded: %d of %d.\n", verdict.agreed, campaign->turn);
    (void)fflush(stdout);
    if (verdict.unverifiable.where)
        complain(doubt(call->arena, archive, &verdict));
    if (!is_untouched(archive, &verdict, call->err))
        return refused(call);
    if (verdict.unverifiable.where)
        return EXIT_REFUSED;
    print(
        "Verified. Only your own receipts and reports can show that it is the game you played.\n");
    return EXIT_SUCCESS;
}

/* An archive of another version is let in, since moving to a new one is what import is for. */
static bool is_fit_to_import(struct invocation *call, struct archive *archive)
{
    struct verdict verdict;

    if (option(call, "--unverified"))
        return true;
    if (!replay(archive, &verdict, call->err))
        return false;
    if (!is_untouched(archive, &verdict, call->err))
        return fail(call->err, "%s; --unverified imports it all the same", call->err->text);
    if (verdict.unverifiable.where)
        complain(arena_printf(call->arena, "warning: %s", doubt(call->arena, archive, &verdict)));
    return true;
}

static bool seat_master(struct invocation *call, struct job *job, const struct campaign *campaign)
{
    if (!option(call, "--gm"))
        return true;

    struct enrolment master = {ROLE_MASTER, NOBODY, person_address(job, option(call, "--gm")),
                               .password = option(call, "--password")};
    const struct world *world = master.address ? job_world(job, campaign) : NULL;

    return world && seat_somebody(job, campaign, world->setting, &master);
}

static void print_next_steps(struct invocation *call, const struct campaign *campaign)
{
    const char *name = campaign->name;

    print("Imported %s, with %d turn%s. It is %s, and an archive seats nobody.\n", name,
          campaign->turn, plural(campaign->turn), campaign_status_names[campaign->status]);
    if (option(call, "--gm"))
        print("Its game master is sent a welcome.\n");
    else
        print("To seat a game master: galloper gm %s 'MASTER ADD ADDRESS'\n", name);
    if (campaign->status != CAMPAIGN_ENDED)
        print("Next: galloper gm %s 'PLAYER ADD SIDE ADDRESS' for each player, and then '%s'.\n",
              name, campaign->status == CAMPAIGN_FORMING ? "START" : "RESUME");
}

int run_import(struct invocation *call)
{
    struct job job;

    if (option(call, "--password") && !option(call, "--gm"))
        return misused(call, "--password is the game master's, and needs --gm");

    struct archive *archive =
        open_job(call, &job) ? archive_open(call->operands.at[0], call->err) : NULL;

    if (!archive)
        return refused(call);

    const char *name = option(call, "--name") ? option(call, "--name") : archive->campaign.name;

    if (!check_new_name(&job, name)) {
        error_set(call->err, "%s; give this one another name with --name", call->err->text);
        return refused(call);
    }
    if (!is_fit_to_import(call, archive))
        return refused(call);
    store_begin(job.store);

    const struct campaign *campaign = archive_import(&job, archive, name);

    if (!store_end(job.store, campaign && seat_master(call, &job, campaign), call->err))
        return refused(call);
    daemon_wake(call->arena, call->folder);
    print_next_steps(call, campaign);
    return EXIT_SUCCESS;
}

static bool write_chronicle(struct invocation *call, struct archive *archive,
                            const struct templates *templates)
{
    const char *path = call->operands.at[1];
    const char *page = annals_write(archive, templates, option(call, "--side"), call->err);

    if (!page || !file_write(path, bytes_of(page), call->err))
        return false;
    print("Wrote %s, %zu kB; open it in a browser.\n", path, strlen(page) / 1000);
    warn_if_unfinished(&archive->campaign, "lifts the fog");
    return true;
}

static bool chronicle_of_file(struct invocation *call)
{
    struct archive *archive = archive_open(call->operands.at[0], call->err);
    const struct templates *templates =
        archive ? templates_load(call->arena, NULL, call->err) : NULL;

    return templates && write_chronicle(call, archive, templates);
}

/* What could be either is the campaign, if there is one of that name. */
int run_chronicle(struct invocation *call)
{
    const char *name = call->operands.at[0];
    bool may_be_file = !is_campaign_name(name) || file_is_plain(name);
    struct job job;

    if (!is_campaign_name(name) || !open_job(call, &job))
        return may_be_file && chronicle_of_file(call) ? EXIT_SUCCESS : refused(call);
    store_begin_reading(job.store);

    const struct campaign *campaign = job_campaign(&job, name);
    bool written =
        campaign ? write_chronicle(call, archive_of_campaign(&job, campaign), job.host->templates)
                 : may_be_file && chronicle_of_file(call);

    return store_end(job.store, written, call->err) ? EXIT_SUCCESS : refused(call);
}
