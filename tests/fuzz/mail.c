/* A raw mail: MIME, character sets, HTML, and the search for the sender's own words. */
#include "fuzz/fuzz.h"

#include "base/text.h"
#include "host/intake/visit.h"
#include "mail/read/parcel.h"

#include <string.h>

static void must_be_text(const char *text)
{
    must(text_is_utf8(bytes_of(text)), text);
}

static void must_be_one_line(const char *value)
{
    must_be_text(value);
    for (const char *at = value; *at; at++)
        must((unsigned char)*at >= ' ' && *at != '\x7f', value);
}

static void check_promises(const struct mail *mail)
{
    const text_list lists[] = {mail->answers, mail->recipients, mail->authentication,
                               mail->returned};

    must_be_one_line(mail->from);
    must_be_one_line(mail->subject);
    must_be_one_line(mail->id);
    for (int i = 0; i < COUNT_OF(lists); i++)
        EACH (value, lists[i])
            must_be_one_line(value);
    must_be_text(mail->text);
    must_be_text(mail->typed);
    must(!strchr(mail->text, '\r'), mail->text);
    EACH (file, mail->files) {
        must_be_one_line(file.name);
        must(!strchr(file.name, '/'), file.name);
    }
}

static void check_parcel(struct arena *arena, const struct mail *mail)
{
    struct bytes parcel = parcel_pack(arena, mail, "");
    struct mail unpacked;
    const char *refusal;

    must(parcel_unpack(arena, parcel, &unpacked, &refusal), NULL);

    struct bytes again = parcel_pack(arena, &unpacked, refusal);

    must(again.length == parcel.length && memcmp(again.data, parcel.data, again.length) == 0, NULL);
}

bool fuzz_mail(struct bytes input, struct error *err)
{
    struct error doubt = {.arena = err->arena};
    struct mail mail;
    bool read = mail_read(err->arena, input, &mail, err);

    check_promises(&mail);
    check_parcel(err->arena, &mail);
    if (!mail_is_vouched_for(&mail, "mx.example.org", &doubt))
        must_be_words(doubt.text);
    if (!mail_is_vouched_for(&mail, "microsoft", &doubt))
        must_be_words(doubt.text);

    struct heading heading = heading_read(err->arena, mail.text);

    EACH (line, heading.lines)
        must_be_text(line);
    return read;
}
