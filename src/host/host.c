#include "host/host.h"

#include "base/file.h"
#include "base/shipped.h"
#include "base/text.h"
#include "host/secrets.h"
#include "mail/compose.h"
#include "mail/maildir.h"
#include "report/picture/picture.h"
#include "store/worlds.h"

#include <dirent.h>
#include <string.h>
#include <sys/stat.h>

const char *host_store_path(struct arena *arena, const char *folder)
{
    return path_join(arena, folder, "galloper.db");
}

static bool is_empty(const char *folder)
{
    DIR *listing = opendir(folder);
    int entries = 0;

    while (listing && readdir(listing))
        entries++;
    if (listing)
        closedir(listing);
    return entries <= 2;
}

static bool write_config(const char *path, const char *address, struct error *err)
{
    static const char setting[] = "\naddress = ";
    const char *example = shipped_text("etc/galloper.conf.example");
    const char *value = strstr(example, setting) + strlen(setting);

    if (address)
        example = arena_printf(err->arena, "%.*s%s%s", (int)(value - example), example, address,
                               strchr(value, '\n'));
    return file_write(path, bytes_of(example), err);
}

bool host_init(const char *folder, const char *address, struct error *err)
{
    struct arena *arena = err->arena;
    const char *config_path = path_join(arena, folder, "galloper.conf");
    const char *store_path = host_store_path(arena, folder);
    const char *parsed = address ? address_parse(arena, address, err) : NULL;

    if (address && !parsed)
        return false;
    if (file_exists(store_path))
        return fail(err, "%s is a state directory already; nothing was changed", folder);
    if (!folder_make(folder, err))
        return false;
    /* A folder that has other uses is left as open as it was; our own files are private anyway. */
    if (is_empty(folder))
        chmod(folder, S_IRWXU);
    return (file_exists(config_path) || write_config(config_path, parsed, err)) &&
           maildir_make(path_join(arena, folder, "mail/in"), err) &&
           maildir_make(path_join(arena, folder, "mail/out"), err) &&
           store_create(arena, store_path, err);
}

struct store *host_open_store(struct arena *arena, const char *folder, struct error *err)
{
    const char *path = host_store_path(arena, folder);

    if (!file_exists(path))
        return fail_null(err,
                         "there is no %s; make a state directory with \"galloper init\", or "
                         "name one with -d",
                         path);
    return store_open(arena, path, err);
}

static void close_host(void *host)
{
    host_forget_world(host);
}

struct host *host_open(struct arena *arena, const char *folder, struct error *err)
{
    return host_open_on(arena, folder, host_open_store(arena, folder, err), err);
}

struct host *host_open_on(struct arena *arena, const char *folder, struct store *store,
                          struct error *err)
{
    struct host *host = NEW(arena, struct host);

    arena_adopt(arena, host, close_host);
    host->folder = folder;
    host->arena = arena;
    host->store = store;
    if (!host->store || !config_read(arena, folder, &host->config, err))
        return NULL;
    host->templates = templates_load(arena, path_join(arena, folder, "templates"), err);
    return host->templates && key_load(host, err) ? host : NULL;
}

const struct paintbox *host_paintbox(struct host *host, struct error *err)
{
    if (!host->paintbox)
        host->paintbox = paintbox_load(host->arena, NULL, err);
    return host->paintbox;
}

struct job job_begin(struct host *host, struct error *err)
{
    return (struct job){host, host->store, err->arena, err, .now = time(NULL)};
}

struct campaign *job_campaign(struct job *job, const char *name)
{
    struct campaign *campaign = campaign_named(job->arena, job->store, name);

    if (campaign)
        return campaign;

    campaign_list all = campaigns_all(job->arena, job->store);
    text_list names = {0};

    EACH (other, all)
        list_add(job->arena, &names, other->name);
    return fail_null(job->err, "there is no campaign \"%s\"%s", name,
                     all.count ? text_suggest(job->arena, name, names)
                               : "; make one with \"galloper new\"");
}

void host_forget_world(struct host *host)
{
    arena_free(host->world_arena);
    host->world_arena = NULL;
    host->world = NULL;
}

const struct world *job_world(struct job *job, const struct campaign *campaign)
{
    struct host *host = job->host;

    if (!host->world || host->world_campaign != campaign->id ||
        host->world_edition != campaign->edition) {
        host_forget_world(host);
        host->world_arena = arena_new();
        host->world = world_load(host->world_arena, job->store, campaign, job->err);
        host->world_campaign = campaign->id;
        host->world_edition = campaign->edition;
    }
    return host->world;
}
