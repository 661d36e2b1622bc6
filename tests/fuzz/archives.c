/*
 * An archive's lines, unzipped. A wrong checksum stops nothing here, as it does not under `import
 * --unverified`: what can be read is reported on, replayed, chronicled, imported and played on.
 */
#include "fuzz/fuzz.h"

#include "host/archive/annals.h"
#include "host/archive/verify.h"

#include <stdio.h>

static bool look_over(void *large, const struct chapter *chapter, struct error *err)
{
    *(bool *)large |= fuzz_is_large(chapter->world);
    if (!*(bool *)large && chapter->world->events.count)
        fuzz_report(chapter->world, err);
    return true;
}

/* Not by file_write, which waits for the disk. */
static const char *saved(struct bytes input)
{
    static const char *path;

    path = path ? path : fuzz_scratch("archive");

    FILE *file = fopen(path, "wb");

    must(file && fwrite(input.data, 1, input.length, file) == input.length && !fclose(file), path);
    return path;
}

/* The store's own constraints must never be what refuses it, since they explain nothing. */
static bool import_and_play(struct archive *archive, struct error *err)
{
    static struct host *host;

    host = host ? host : fuzz_new_host("importer");

    struct job job = job_begin(host, err);

    store_begin(job.store);

    const struct campaign *campaign = archive_import(&job, archive, "imported");

    must(store_check(job.store, err), err->text);
    if (campaign) {
        struct world *world = world_load(err->arena, job.store, campaign, err);

        must(world, err->text);
        fuzz_play(world, NULL, err);
    }
    store_abandon(job.store, err);
    return campaign;
}

bool fuzz_archives(struct bytes input, struct error *err)
{
    struct archive *archive = archive_open(saved(input), err);
    struct verdict verdict;
    bool large = false;

    if (!archive || !archive_walk(archive, look_over, &large, err))
        return false;
    if (large)
        return true;
    must(archive_verify(archive, &verdict, NULL, err), err->text);
    if (verdict.differs.where)
        must_be_words(verdict.differs.where);
    must(annals_write(archive, fuzz_shipped_templates(), NULL, err), err->text);
    return import_and_play(archive, err);
}
