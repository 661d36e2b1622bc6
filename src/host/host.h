/* A state directory, opened: its configuration, its store, its key and its templates. */
#ifndef HOST_HOST_H
#define HOST_HOST_H

#include "host/config.h"
#include "report/templates.h"
#include "store/seats.h"

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR, HOST_KEY_BYTES = 32 };

struct paintbox;
struct world;

struct host {
    const char *folder;
    struct config config;
    struct store *store;
    const struct templates *templates;
    struct arena *arena;
    const struct paintbox *paintbox; /* once host_paintbox has loaded it */
    bool plain_reports; /* with no forecast, page or picture, in case one of those crashes */
    unsigned char key[HOST_KEY_BYTES]; /* kept outside the store, which is copied and queried */

    /* The world last loaded by job_world, since a rush of mail asks for the same again and again.
     */
    struct arena *world_arena;
    const struct world *world;
    row_id world_campaign;
    int64_t world_edition;
};

/* Makes a state directory, keeping any configuration that it has. `address` may be NULL. */
bool host_init(const char *folder, const char *address, struct error *err);

/* It closes with the arena. */
struct host *host_open(struct arena *arena, const char *folder, struct error *err);

/* The same with another store than its own. It fails at once if that is NULL. */
struct host *host_open_on(struct arena *arena, const char *folder, struct store *store,
                          struct error *err);

const char *host_store_path(struct arena *arena, const char *folder);

/* Only the store, so that a mail can be taken in even while the configuration is being mended. */
struct store *host_open_store(struct arena *arena, const char *folder, struct error *err);

/* The fonts are read when the first picture is wanted, so no thread may be the one to ask. */
const struct paintbox *host_paintbox(struct host *host, struct error *err);

/* One piece of work, such as a mail or a command, at one moment. */
struct job {
    struct host *host;
    struct store *store;
    struct arena *arena;
    struct error *err;
    time_t now;
    int checks; /* for which it has made a forecast */
};

/* It allocates from the error's arena. */
struct job job_begin(struct host *host, struct error *err);

/* Fails with the names that there are. */
struct campaign *job_campaign(struct job *job, const char *name);

/* The campaign's present world, good until this is next called or the world is forgotten. */
const struct world *job_world(struct job *job, const struct campaign *campaign);
void host_forget_world(struct host *host);

#endif
