#include "mail/sender.h"

#include "mail/address.h"
#include "mail/transport/outlet.h"

static const struct scheme schemes[] = {
    {"smtp://", &smtp_outlet, 587, true},
    {"smtps://", &smtp_outlet, 465, false},
    {"maildir:", &maildir_outlet, 0, false},
    {"sendmail:", &sendmail_outlet, 0, false},
};

struct sender {
    const struct outlet *outlet;
    void *self;
    struct urgency urgency;
};

struct sender *sender_open(struct arena *arena, const struct account *account, struct error *err)
{
    struct sender *sender = NEW(arena, struct sender);
    const struct endpoint *endpoint =
        endpoint_parse(arena, account, schemes, COUNT_OF(schemes), err);

    if (!endpoint)
        return NULL;
    sender->outlet = endpoint->scheme->driver;
    sender->self = sender->outlet->open(arena, endpoint, err);
    return sender->self ? sender : NULL;
}

void sender_give_way_to(struct sender *sender, struct urgency urgency)
{
    sender->urgency = urgency;
}

static enum sending check_and_send(struct sender *sender, struct parcel parcel, struct error *err)
{
    parcel.from = address_parse(err->arena, parcel.from, err);
    if (!parcel.from)
        return SENDING_DOWN;
    parcel.to = address_parse(err->arena, parcel.to, err);
    if (!parcel.to)
        return SENDING_REFUSED;
    return sender->outlet->send(sender->self, &parcel, err);
}

enum sending sender_send(struct sender *sender, const char *from, const char *to,
                         struct bytes message, struct error *err)
{
    struct error fault = {.arena = arena_new()};
    struct parcel parcel = {from, to, message, sender->urgency};
    enum sending outcome = check_and_send(sender, parcel, &fault);

    if (outcome != SENDING_DONE)
        error_set(err, "%s", fault.text);
    arena_free(fault.arena);
    return outcome;
}
