/* An archive as a file. */
#include "host/archive/parts.h"

#include "base/text.h"
#include "base/zip_stream.h"
#include "play/difference.h"
#include "world/snapshot.h"

struct writer {
    struct archive *archive;
    struct zipper *zipper;
    crypto_hash_sha256_state checksum;
    struct buffer setting; /* the last that was written */
    struct buffer out;     /* of the chapter in hand */
    bool (*sink)(void *self, struct bytes bytes, struct error *err);
    void *self;
};

static void put(struct writer *writer, struct bytes bytes)
{
    crypto_hash_sha256_update(&writer->checksum, (const unsigned char *)bytes.data, bytes.length);
    zipper_add(writer->zipper, bytes, false, &writer->out);
}

static void put_line(struct writer *writer, const cJSON *json)
{
    put(writer, bytes_of(json_text(writer->out.arena, json, JSON_COMPACT)));
    put(writer, bytes_of("\n"));
}

static void put_part(struct writer *writer, const struct part *part, const void *holder)
{
    put_line(writer, part_write(writer->out.arena, part, holder));
}

static void put_head(struct writer *writer)
{
    struct arena *arena = writer->out.arena;
    const struct campaign *campaign = &writer->archive->campaign;
    cJSON *head = part_write(arena, &head_part, campaign);

    json_add_text(head, "seed", campaign_seed_text(arena, campaign));
    json_add_text(head, "seed_hash", campaign_seed_hash(arena, campaign));

    cJSON *bots = json_add_array(head, "bots");

    EACH (side, writer->archive->bots)
        json_add_text(bots, NULL, side);
    put_line(writer, head);
    EACH (holiday, campaign->holidays)
        put_part(writer, &holiday_part, &holiday);
    EACH (act, writer->archive->log)
        put_part(writer, &act_part, &act);
    EACH (leftover, writer->archive->leftovers)
        put_part(writer, &leftover_part, &leftover);
}

static void put_world(struct writer *writer, const struct world *world)
{
    struct arena *arena = writer->out.arena;

    if (!text_equal(world->source, buffer_text(&writer->setting))) {
        buffer_cut(&writer->setting, 0);
        buffer_add_text(&writer->setting, world->source);
        put_line(writer, part_new(arena, "setting"));
        put(writer, bytes_of(arena_printf(arena, "%s\n", world->source)));
    }
    put_line(writer, part_new(arena, "state"));
    put(writer, snapshot_print(arena, world));
    put_line(writer, part_new(arena, "events"));
    put(writer, events_print(arena, world->setting, events_by_witness(arena, world)));
}

static bool write_chapter(void *self, const struct chapter *chapter, struct error *err)
{
    struct writer *writer = self;
    cJSON *end = part_new(err->arena, "end");

    writer->out = (struct buffer){.arena = err->arena};
    if (!chapter->turn)
        put_head(writer);
    put_part(writer, &turn_part, chapter);
    EACH (edit, chapter->edits)
        put_part(writer, &edit_part, &edit);
    EACH (order, chapter->orders)
        put_part(writer, &order_part, &order);
    EACH (battle, chapter->battles)
        put_part(writer, &battle_part, &battle);
    put_world(writer, chapter->world);
    json_add_text(end, "sha256", checksum_text(err->arena, writer->checksum));
    put_line(writer, end);
    if (chapter->turn > writer->archive->campaign.turn)
        zipper_add(writer->zipper, bytes_of(""), true, &writer->out);
    return writer->sink(writer->self, buffer_bytes(&writer->out), err);
}

bool archive_write(struct archive *archive,
                   bool (*sink)(void *self, struct bytes bytes, struct error *err), void *self,
                   struct error *err)
{
    struct writer writer = {archive, zipper_new(err->arena), .setting.arena = err->arena,
                            .sink = sink, .self = self};

    crypto_hash_sha256_init(&writer.checksum);
    return archive_walk(archive, write_chapter, &writer, err);
}
