/*
 * The demonstration. It plays a game master and the players, who write the mail of etc/demo.json
 * into the inbox and read theirs from the outbox, and has the daemon do a round after each.
 */
#include "cli/cli.h"

#include "base/file.h"
#include "base/log.h"
#include "base/shipped.h"
#include "base/text.h"
#include "host/daemon.h"
#include "host/dossier.h"
#include "host/founding.h"
#include "mail/maildir.h"
#include "mail/reader.h"
#include "scenario/scenario.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char host_address[] = "games@example.org";
static const char master_address[] = "gm@example.org";
static const char campaign_name[] = "demo";

struct demo {
    struct arena *arena;
    struct error *err;
    struct job job;
    const cJSON *script;
    const char *password;
    int written;
    struct index seen;   /* files of the outbox */
    struct index latest; /* each address's last mail */
};

static const char *address_of(struct demo *demo, const char *side)
{
    return arena_printf(demo->arena, "%s@example.org", side);
}

static void show(const char *title, const char *subject, const char *text)
{
    print("\n======== %s ========\nSubject: %s\n\n%s%s", title, subject, text,
          text_ends(text, "\n") ? "" : "\n");
}

static bool read_sent(struct demo *demo, const char *path)
{
    struct mail *mail = NEW(demo->arena, struct mail);
    struct bytes raw;

    if (!file_read(demo->arena, path, &raw, demo->err) ||
        !mail_read(demo->arena, raw, mail, demo->err))
        return false;
    index_put(demo->arena, &demo->seen, path, mail);
    EACH (recipient, mail->recipients)
        index_put(demo->arena, &demo->latest, recipient, mail);
    return true;
}

static bool serve(struct demo *demo)
{
    const char *folder = path_join(demo->arena, demo->job.host->folder, "mail/out/new");
    struct dirent **entries;
    bool sound = true;

    if (!daemon_serve(demo->job.host, true, demo->err))
        return false;

    int count = scandir(folder, &entries, NULL, alphasort);

    if (count < 0)
        return fail(demo->err, "%s: %s", folder, strerror(errno));
    for (int i = 0; i < count; i++) {
        const char *path = path_join(demo->arena, folder, entries[i]->d_name);

        if (sound && entries[i]->d_name[0] != '.' && !index_get(&demo->seen, path))
            sound = read_sent(demo, path);
        free(entries[i]);
    }
    free(entries);
    return sound;
}

/* As a mail program would: a reply to the writer's last mail, with that mail quoted below. */
static bool write_mail(struct demo *demo, const char *from, const char *text)
{
    const struct mail *last = index_get(&demo->latest, from);
    struct buffer mail = {.arena = demo->arena};

    if (!last)
        return fail(demo->err, "%s has had no mail to answer", from);

    text_list quoted = text_lines(demo->arena, last->text);

    buffer_printf(&mail,
                  "From: %s\nTo: %s\nSubject: Re: %s\nMessage-ID: <%d.%s>\nIn-Reply-To: <%s>\n"
                  "MIME-Version: 1.0\nContent-Type: text/plain; charset=utf-8\n\n%s\n\n%s wrote:\n",
                  from, host_address, last->subject, ++demo->written, from, last->id, text,
                  host_address);
    EACH (line, quoted)
        buffer_printf(&mail, "> %s\n", line);
    return maildir_deliver(path_join(demo->arena, demo->job.host->folder, "mail/in"),
                           buffer_bytes(&mail), demo->err) &&
           serve(demo);
}

static bool command(struct demo *demo, const char *lines)
{
    return write_mail(demo, master_address,
                      arena_printf(demo->arena, "PASSWORD %s\n%s", demo->password, lines));
}

static bool set_up(struct demo *demo, const char *folder)
{
    struct charter charter = {campaign_name, .master = master_address,
                              .seed = json_get_text(demo->script, "seed")};
    struct buffer lines = {.arena = demo->arena};
    struct scenario scenario;

    if (file_exists(path_join(demo->arena, folder, "galloper.conf")))
        return fail(demo->err, "%s is a state directory already; give the demo a new one", folder);

    struct host *host = host_init(folder, host_address, demo->err)
                            ? host_open(demo->arena, folder, demo->err)
                            : NULL;

    if (!host ||
        !scenario_load(demo->arena, json_get_text(demo->script, "scenario"), &scenario, demo->err))
        return false;
    demo->job = job_begin(host, demo->err);
    charter.world = scenario.world;
    if (!campaign_found(&demo->job, &charter) || !serve(demo))
        return false;
    demo->password = charter.password;
    print("Playing \"%s\" by mail, through the daemon.\n", scenario.world->setting->title);
    EACH (side, scenario.world->setting->sides)
        buffer_printf(&lines, "PLAYER ADD %s %s\n", side.id, address_of(demo, side.id));
    buffer_add_text(&lines, "DEADLINE EVERY 3 days\nSTART");
    return command(demo, buffer_text(&lines));
}

static void show_latest(struct demo *demo, const char *title, const char *address)
{
    const struct mail *mail = index_get(&demo->latest, address);

    show(title, mail->subject, mail->text);
}

static bool save_report(struct demo *demo, const struct edition *edition, int side,
                        enum report_format format)
{
    const char *path = arena_printf(demo->arena, "%s/reports/%s-%d.%s", demo->job.host->folder,
                                    setting_side_id(edition->world->setting, side),
                                    edition->world->turn, report_format_names[format]);
    struct bytes report = report_write(&demo->job, edition, side, format);

    return report.data && file_write(path, report, demo->err);
}

/* As files, for whoever has no mail program at hand. */
static bool save_reports(struct demo *demo, int turn)
{
    const struct campaign *campaign = job_campaign(&demo->job, campaign_name);
    struct edition edition;

    if (!campaign || !edition_load(&demo->job, campaign, turn, &edition) ||
        !folder_make(path_join(demo->arena, demo->job.host->folder, "reports"), demo->err))
        return false;
    EACH (side, edition.world->sides)
        if (!save_report(demo, &edition, side->id, REPORT_HTML) ||
            !save_report(demo, &edition, side->id, REPORT_PNG))
            return false;
    return true;
}

static bool play_turn(struct demo *demo, int turn, const cJSON *entry)
{
    const char *shown = json_get_text(entry, "show");
    const cJSON *orders;

    cJSON_ArrayForEach (orders, json_get(entry, "mail")) {
        const char *address = address_of(demo, orders->string);
        const struct mail *last = index_get(&demo->latest, address);

        if (!write_mail(demo, address, orders->valuestring))
            return false;
        if (text_equal(shown, orders->string)) {
            show("A player answers a report with orders",
                 arena_printf(demo->arena, "Re: %s", last->subject), orders->valuestring);
            show_latest(demo, "The receipt comes back at once", address);
        }
    }
    if (!command(demo, arena_printf(demo->arena, "PROCESS %d", turn)))
        return false;
    if (shown)
        show_latest(demo, "The game master runs the turn, and each side gets its report",
                    address_of(demo, shown));
    return !shown || save_reports(demo, turn);
}

static bool play(struct demo *demo)
{
    const cJSON *turns = json_get(demo->script, "turns");

    for (int turn = 1;; turn++) {
        const struct campaign *campaign = job_campaign(&demo->job, campaign_name);

        if (!store_check(demo->job.store, demo->err) || !campaign)
            return false;
        if (open_turn(campaign) != turn)
            return fail(demo->err, "turn %d was not run; the mail in mail/out says why", turn - 1);
        if (campaign->status == CAMPAIGN_ENDED) {
            print("\n======== The game ended with turn %d ========\n", campaign->turn);
            return true;
        }
        if (!play_turn(demo, turn, cJSON_GetArrayItem(turns, turn - 1)))
            return false;
    }
}

static const char *temporary_folder(struct arena *arena, struct error *err)
{
    const char *parent = getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp";
    const char *folder = mkdtemp(arena_printf(arena, "%s/galloper-demo-XXXXXX", parent));

    return folder ? folder
                  : fail_null(err, "cannot make a folder in %s: %s", parent, strerror(errno));
}

int run_demo(struct invocation *call)
{
    struct demo demo = {.arena = call->arena, .err = call->err};
    const char *folder = option(call, "--out");

    log_only(LOG_LEVEL_WARNING);
    folder = folder ? folder : temporary_folder(call->arena, call->err);
    demo.script = json_parse(call->arena, shipped_text("etc/demo.json"), call->err);
    if (!folder || !demo.script || !set_up(&demo, folder) || !play(&demo))
        return refused(call);
    print("\nThe reports that were shown are in %s/reports, as pages for a browser\nand as "
          "pictures.\n",
          folder);
    print("\nThe players' mail is in %s/mail/in/cur, and the host's in\n%s/mail/out/new. For any "
          "report, try:\n\n    %s -d %s report %s rome --turn 1\n",
          folder, folder, call->program, folder, campaign_name);
    print("\nAnd for the whole war, with the fog lifted:\n\n    %s -d %s chronicle %s war.html\n",
          call->program, folder, campaign_name);
    print("\nTo start a real game:\n\n"
          "    export GALLOPER_DIR=~/galloper\n"
          "    %1$s init --address games@example.org\n"
          "    $EDITOR ~/galloper/galloper.conf    # your mailbox; see docs/hosting.md\n"
          "    %1$s doctor\n"
          "    %1$s new pyrrhus --scenario tutorial --gm you@example.org\n"
          "    %1$s gm pyrrhus 'PLAYER ADD rome one@example.org' \\\n"
          "        'PLAYER ADD epirus two@example.org' 'DEADLINE EVERY 3 days' START\n"
          "    %1$s serve\n",
          call->program);
    return EXIT_SUCCESS;
}
