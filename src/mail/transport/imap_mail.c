#include "mail/transport/imap_mail.h"

#include "base/clock.h"
#include "mail/transport/received.h"

enum {
    UIDS_PER_COMMAND = 500, /* keeps a command within the 8 kB that servers accept */
    LAST_UID = 0,           /* libetpan's way to write "*" */
};

/* What one FETCH response says. `body` points into libetpan's result. */
struct fetched {
    struct imap_mail mail;
    bool dated;
    bool has_body;
    struct bytes body;
};

static void free_set(void *set)
{
    mailimap_set_free(set);
}

static void free_fetch_type(void *type)
{
    mailimap_fetch_type_free(type);
}

static void free_fetch_list(void *list)
{
    mailimap_fetch_list_free(list);
}

static void free_search_result(void *result)
{
    mailimap_search_result_free(result);
}

/* libetpan's builders fail only for want of memory. */
static void must_add(int result)
{
    must_have(result == MAILIMAP_NO_ERROR ? &result : NULL);
}

static struct mailimap_set *new_set(struct arena *arena)
{
    struct mailimap_set *set = must_have(mailimap_set_new_empty());

    arena_adopt(arena, set, free_set);
    return set;
}

static struct mailimap_set *set_of(struct arena *arena, uint32_t uid)
{
    struct mailimap_set *set = new_set(arena);

    must_add(mailimap_set_add_single(set, uid));
    return set;
}

/* Takes over the `wanted` attributes. NULL on failure. */
static clist *fetch(struct imap_session *session, struct mailimap_set *set,
                    struct mailimap_fetch_att *const *wanted, int count, struct error *err)
{
    struct mailimap_fetch_type *type = must_have(mailimap_fetch_type_new_fetch_att_list_empty());
    clist *responses = NULL;

    arena_adopt(err->arena, type, free_fetch_type);
    for (int i = 0; i < count; i++)
        must_add(mailimap_fetch_type_new_fetch_att_list_add(type, must_have(wanted[i])));
    if (!imap_check(session, mailimap_uid_fetch(session->imap, set, type, &responses),
                    "hand over mail", err))
        return NULL;
    arena_adopt(err->arena, responses, free_fetch_list);
    return responses;
}

static void note_fact(struct fetched *fetched, const struct mailimap_msg_att_static *fact)
{
    if (fact->att_type == MAILIMAP_MSG_ATT_UID) {
        fetched->mail.uid = fact->att_data.att_uid;
    } else if (fact->att_type == MAILIMAP_MSG_ATT_RFC822_SIZE) {
        fetched->mail.size = fact->att_data.att_rfc822_size;
    } else if (fact->att_type == MAILIMAP_MSG_ATT_INTERNALDATE) {
        const struct mailimap_date_time *date = fact->att_data.att_internal_date;

        fetched->dated = true;
        fetched->mail.received =
            time_of_stamp((struct stamp){date->dt_year, date->dt_month, date->dt_day, date->dt_hour,
                                         date->dt_min, date->dt_sec, date->dt_zone});
    } else if (fact->att_type == MAILIMAP_MSG_ATT_BODY_SECTION) {
        const struct mailimap_msg_att_body_section *section = fact->att_data.att_body_section;

        fetched->has_body = true;
        fetched->body = (struct bytes){section->sec_body_part, section->sec_length};
    }
}

static bool is_marked_deleted(const struct mailimap_msg_att_dynamic *flags)
{
    for (clistiter *at = flags->att_list ? clist_begin(flags->att_list) : NULL; at; at = at->next) {
        const struct mailimap_flag_fetch *flag = at->data;

        if (flag->fl_flag && flag->fl_flag->fl_type == MAILIMAP_FLAG_DELETED)
            return true;
    }
    return false;
}

static struct fetched unpack(const struct mailimap_msg_att *response)
{
    struct fetched fetched = {0};

    for (clistiter *at = clist_begin(response->att_list); at; at = at->next) {
        const struct mailimap_msg_att_item *item = at->data;

        if (item->att_type == MAILIMAP_MSG_ATT_ITEM_STATIC)
            note_fact(&fetched, item->att_data.att_static);
        else if (item->att_type == MAILIMAP_MSG_ATT_ITEM_DYNAMIC)
            fetched.mail.deleted = is_marked_deleted(item->att_data.att_dyn);
    }
    return fetched;
}

/* SINCE knows only days, in a zone of the server's choosing, so this asks for a day more. */
static struct mailimap_search_key *new_since_key(time_t since)
{
    time_t day_before = since - DAY;
    struct tm utc = {0};

    gmtime_r(&day_before, &utc);
    return must_have(mailimap_search_key_new_since(
        must_have(mailimap_date_new(utc.tm_mday, utc.tm_mon + 1, utc.tm_year + 1900))));
}

static clist *search(struct imap_session *session, uint32_t first_uid, time_t since,
                     struct error *err)
{
    struct mailimap_search_key *key = must_have(mailimap_search_key_new_multiple_empty());
    struct mailimap_set *range = must_have(mailimap_set_new_interval(first_uid, LAST_UID));
    clist *uids = NULL;

    must_add(mailimap_search_key_multiple_add(key, must_have(mailimap_search_key_new_uid(range))));
    if (since > DAY)
        must_add(mailimap_search_key_multiple_add(key, new_since_key(since)));

    int result = mailimap_uid_search(session->imap, NULL, key, &uids);

    mailimap_search_key_free(key);
    if (!imap_check(session, result, "search for mail", err))
        return NULL;
    if (!uids)
        uids = must_have(clist_new());
    arena_adopt(err->arena, uids, free_search_result);
    return uids;
}

static bool describe(struct imap_session *session, struct mailimap_set *set, time_t since,
                     imap_mail_list *mails, struct error *err)
{
    struct mailimap_fetch_att *wanted[] = {
        mailimap_fetch_att_new_uid(), mailimap_fetch_att_new_internaldate(),
        mailimap_fetch_att_new_rfc822_size(), mailimap_fetch_att_new_flags()};
    clist *responses = fetch(session, set, wanted, COUNT_OF(wanted), err);

    if (!responses)
        return false;
    for (clistiter *at = clist_begin(responses); at; at = at->next) {
        struct fetched fetched = unpack(at->data);

        /* A response without a date is the server's own news, such as a change of flags. */
        if (fetched.dated && fetched.mail.uid && fetched.mail.received >= since)
            list_add(err->arena, mails, fetched.mail);
    }
    return true;
}

bool imap_mail_survey(struct imap_session *session, uint32_t first_uid, time_t since,
                      imap_mail_list *mails, struct error *err)
{
    clist *uids = search(session, first_uid, since, err);

    if (!uids)
        return false;
    for (clistiter *at = clist_begin(uids); at;) {
        struct mailimap_set *set = new_set(err->arena);

        for (; at && clist_count(set->set_list) < UIDS_PER_COMMAND; at = at->next) {
            const uint32_t *uid = at->data;

            /* "n:*" takes in the last mail even if that is below n. */
            if (*uid >= first_uid)
                must_add(mailimap_set_add_single(set, *uid));
        }
        if (clist_count(set->set_list) > 0 && !describe(session, set, since, mails, err))
            return false;
    }
    return true;
}

enum reading imap_mail_read(struct imap_session *session, uint32_t uid, bool start_only,
                            struct bytes *raw, struct error *err)
{
    struct mailimap_section *whole = must_have(mailimap_section_new(NULL));
    struct mailimap_fetch_att *wanted[] = {
        mailimap_fetch_att_new_uid(),
        start_only ? mailimap_fetch_att_new_body_peek_section_partial(whole, 0, HEADER_LIMIT_BYTES)
                   : mailimap_fetch_att_new_body_peek_section(whole)};
    clist *responses = fetch(session, set_of(err->arena, uid), wanted, COUNT_OF(wanted), err);

    if (!responses)
        return READING_FAILED;
    for (clistiter *at = clist_begin(responses); at; at = at->next) {
        struct fetched fetched = unpack(at->data);

        if (fetched.mail.uid == uid && fetched.has_body && fetched.body.data) {
            raw->data = arena_copy(err->arena, fetched.body.data, fetched.body.length);
            raw->length = fetched.body.length;
            return READING_DONE;
        }
    }
    return READING_GONE;
}

bool imap_mail_delete(struct imap_session *session, uint32_t uid, struct error *err)
{
    struct mailimap_set *set = set_of(err->arena, uid);
    struct mailimap_flag_list *flags = must_have(mailimap_flag_list_new_empty());

    must_add(mailimap_flag_list_add(flags, must_have(mailimap_flag_new_deleted())));

    struct mailimap_store_att_flags *change =
        must_have(mailimap_store_att_flags_new_add_flags_silent(flags));
    int result = mailimap_uid_store(session->imap, set, change);

    mailimap_store_att_flags_free(change);
    if (result == MAILIMAP_NO_ERROR && mailimap_has_uidplus(session->imap))
        result = mailimap_uid_expunge(session->imap, set);
    return imap_check(session, result, "delete a mail", err);
}

bool imap_mail_move(struct imap_session *session, uint32_t uid, const char *folder,
                    struct error *err)
{
    struct mailimap_set *set = set_of(err->arena, uid);
    bool can_move = mailimap_has_extension(session->imap, "MOVE");
    int (*put)(mailimap *, struct mailimap_set *, const char *) =
        can_move ? mailimap_uid_move : mailimap_uid_copy;
    int result = put(session->imap, set, folder);

    if (result != MAILIMAP_NO_ERROR &&
        mailimap_create(session->imap, folder) == MAILIMAP_NO_ERROR) {
        /* Many mail programs show only the folders that are subscribed. */
        mailimap_subscribe(session->imap, folder);
        result = put(session->imap, set, folder);
    }
    return imap_check(session, result, arena_printf(err->arena, "move a mail to %s", folder),
                      err) &&
           (can_move || imap_mail_delete(session, uid, err));
}
