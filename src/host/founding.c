#include "host/founding.h"

#include "base/text.h"
#include "engine/engine.h"
#include "host/seating.h"
#include "mail/address.h"
#include "mail/compose.h"
#include "store/worlds.h"

#include <sodium.h>
#include <string.h>

enum { LONGEST_CAMPAIGN_NAME = 32 };

bool is_campaign_name(const char *text)
{
    size_t length =
        strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_");

    return length && length <= LONGEST_CAMPAIGN_NAME && !text[length] && *text != '-' &&
           *text != '_';
}

bool check_new_name(struct job *job, const char *name)
{
    if (!is_campaign_name(name))
        return fail(job->err,
                    "\"%s\" cannot name a campaign; use up to %d letters, digits, - and _",
                    text_excerpt(job->arena, name, LONGEST_NAME), LONGEST_CAMPAIGN_NAME);
    if (campaign_named(job->arena, job->store, name))
        return fail(job->err, "there is a campaign called %s already", name);
    return true;
}

const char *person_address(struct job *job, const char *text)
{
    const char *address = address_parse(job->arena, text, job->err);

    if (text_equal(address, job->host->config.address))
        return fail_null(job->err,
                         "%s is the host's own address, and its mail is never obeyed; use "
                         "a person's",
                         address);
    return address;
}

static void store_campaign(struct job *job, struct campaign *campaign, const struct world *world)
{
    struct packed_turn packed = history_pack(job->arena, world);

    campaign_add(job->arena, job->store, campaign);
    setting_save(job->store, campaign->id, 0, world);
    world_save(job->store, campaign, world);
    history_add(job->store, campaign->id, &packed, (struct turn_record){0});
    campaign_save(job->store, campaign);
}

bool campaign_establish(struct job *job, struct charter *charter)
{
    const struct setting *setting = charter->world->setting;
    struct enrolment master = {ROLE_MASTER, .side = NOBODY, .password = charter->password};
    struct dice dice = {0};

    if (!check_new_name(job, charter->name))
        return false;
    if (charter->seed)
        dice.seed = seed_from_text(charter->seed);
    else
        randombytes_buf(dice.seed.bytes, SEED_BYTES);
    master.address = person_address(job, charter->master);
    if (!master.address || !engine_begin(charter->world, &dice, job->err))
        return false;

    struct campaign campaign = {.name = charter->name,
                                .title = text_excerpt(job->arena, setting->title, LONGEST_TITLE),
                                .seed = {(const char *)dice.seed.bytes, SEED_BYTES},
                                .seed_chosen = charter->seed};

    store_campaign(job, &campaign, charter->world);

    bool seated = seat_somebody(job, &campaign, setting, &master);

    charter->password = master.password;
    return seated;
}

bool campaign_found(struct job *job, struct charter *charter)
{
    store_begin(job->store);
    return store_end(job->store, campaign_establish(job, charter), job->err);
}
