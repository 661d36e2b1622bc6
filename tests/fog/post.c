/*
 * A trial through the real host: a state directory for each game, a player for each side, and real
 * mail in. What the viewer receives is every part of every mail that is queued for it, whatever
 * those may be. Only the random token and the date are left out.
 */
#include "fog/trial.h"

#include "support/test.h"

#include "base/log.h"
#include "base/text.h"
#include "host/commands/commands.h"
#include "host/founding.h"
#include "host/intake/intake.h"
#include "host/turns.h"
#include "play/play.h"
#include "store/orders.h"

static const char host_address[] = "games@example.test";

struct post {
    struct job job;
    struct index last_token; /* by address */
    row_id read;             /* the last mail of the outbox that has been */
    int written;
};

static const char *address_of(int side)
{
    return arena_printf(arena, "player%d@example.test", side);
}

static struct campaign *campaign_of(struct post *post)
{
    struct campaign *campaign = job_campaign(&post->job, "fog");

    assert_ok(campaign);
    return campaign;
}

static void receive_mail(struct game *game, const struct outgoing *mail)
{
    struct store *store = ((struct post *)game->state)->job.store;
    enclosure_list enclosures = enclosures_of(arena, store, mail->id);

    game_receive(game, "subject", bytes_of(mail->subject));
    game_receive(game, arena_printf(arena, "%s text", mail->kind),
                 part_get(arena, store, mail->body));
    EACH (part, enclosures)
        game_receive(game, arena_printf(arena, "%s %s %s", mail->kind, part->type, part->name),
                     part_get(arena, store, part->part));
}

/* A welcome has a random password, and is written before the game is. */
static void collect(struct game *game)
{
    struct post *post = game->state;
    outgoing_list queue = outgoing_in_state(arena, post->job.store, OUTGOING_QUEUED);

    EACH (mail, queue) {
        if (mail->id <= post->read)
            continue;
        post->read = mail->id;
        if (!text_starts(mail->token, "planted"))
            index_put(arena, &post->last_token, mail->recipient, mail->token);
        if (text_equal(mail->recipient, address_of(game->viewer)) &&
            !text_equal(mail->kind, "welcome"))
            receive_mail(game, mail);
    }
    assert_ok(store_check(post->job.store, err));
}

static void command(struct post *post, const char *text)
{
    struct call call = {&post->job, campaign_of(post), .author = "shell", .given = post->job.now,
                        .at_shell = true};

    store_begin(post->job.store);
    assert_ok(store_end(
        post->job.store,
        command_run(command_find(words_of(arena, text), A_MASTER), &call, text, false), err));
}

/* Drawing is most of a trial's cost. */
static void spare_the_others_pictures(struct game *game)
{
    struct post *post = game->state;
    seat_list seats = seats_in(arena, post->job.store, campaign_of(post)->id);

    store_begin(post->job.store);
    EACH (seat, seats) {
        if (!text_equal(seat->address, address_of(game->viewer))) {
            seat->format = FORMAT_PLAIN;
            seat_save(post->job.store, seat);
        }
    }
    assert_ok(store_commit(post->job.store, err));
}

static void open_post(struct game *game)
{
    static int opened;
    const char *folder = scratch_path(arena_printf(arena, "host-%d", ++opened));
    struct charter charter = {"fog", game->world, "gm@example.test",
                              .seed = arena_printf(arena, "%d", game->seed)};
    struct post *post = game->state = NEW(arena, struct post);
    struct host *host = host_init(folder, host_address, err) ? host_open(arena, folder, err) : NULL;

    log_only(LOG_LEVEL_ERROR);
    assert_ok(host);
    post->job = job_begin(host, err);
    assert_ok(campaign_found(&post->job, &charter));
    EACH (side, game->world->sides)
        if (!side->dissolved)
            command(post, arena_printf(arena, "PLAYER ADD %s %s",
                                       setting_side_id(game->world->setting, side->id),
                                       address_of(side->id)));
    spare_the_others_pictures(game);
    command(post, "START");
    collect(game);
}

static void reply(struct game *game, int side, const char *text)
{
    struct post *post = game->state;
    const char *token = index_get(&post->last_token, address_of(side));
    const char *mail = arena_printf(
        arena,
        "From: %s\nTo: %s\nSubject: orders\nMessage-ID: <%d@player.test>\n"
        "In-Reply-To: <%s@example.test>\nContent-Type: text/plain; charset=utf-8\n\n%s\n",
        address_of(side), host_address, ++post->written, token, text);

    assert_ok(token && intake_store(post->job.store, bytes_of(mail), err) &&
              intake_handle_all(post->job.host, false, NULL, err));
    collect(game);
}

static void write_orders(struct game *game, int side, text_list lines)
{
    if (lines.count)
        reply(game, side, text_join(arena, lines, "\n"));
}

/* The probes as a CHECK, and then the commands that a player can ask things by. */
static void ask(struct game *game, text_list probes)
{
    struct buffer text = {.arena = arena};

    buffer_add_text(&text, "STATUS\nORDERS\nPLAYERS\nSETTINGS\n");
    EACH (probe, probes) {
        word_list words = words_of(arena, probe);

        if (words.count == 3 && words_match(words, "MOVE"))
            buffer_printf(&text, "ASSIGN %1$s TO NONE\nCANCEL %1$s\n", words.at[1].text);
    }
    reply(game, game->viewer, buffer_text(&text));
    reply(game, game->viewer, arena_printf(arena, "CHECK\n%s", text_join(arena, probes, "\n")));
}

static void plant_enclosure(struct game *game)
{
    struct post *post = game->state;
    outgoing_list queue = outgoing_in_state(arena, post->job.store, OUTGOING_QUEUED);
    struct enclosure *part = post_enclosure(arena, ENCLOSED_FILE, "planted", "text/plain",
                                            game->leak->enclosure(game->world));

    store_begin(post->job.store);
    EACH (mail, queue) {
        if (mail->id <= post->read)
            continue;

        struct outgoing copy = *mail;

        copy.token = arena_printf(arena, "planted%s", mail->token);
        outgoing_add(post->job.store, &copy);
        enclosures_add(post->job.store, copy.id, (enclosure_list){&part, 1, 1});
    }
    assert_ok(store_commit(post->job.store, err));
}

static order_list play(struct game *game)
{
    struct post *post = game->state;
    const struct campaign *campaign = campaign_of(post);
    struct turn_request request = {campaign->id, open_turn(campaign), .only_if_due = false};
    order_list orders = {0};

    EACH (side, game->world->sides)
        play_read_orders(arena, game->world, side->id,
                         orders_on_file(arena, post->job.store, campaign,
                                        setting_side_id(game->world->setting, side->id)),
                         &orders, err);
    assert_ok(turn_run(post->job.host, request, err) == TURN_RUN);
    assert_ok(game->world = history_load(arena, post->job.store, campaign->id, request.turn, err));
    if (game->leak && game->leak->enclosure)
        plant_enclosure(game);
    collect(game);
    return orders;
}

const struct medium by_post = {true, open_post, write_orders, ask, play};
