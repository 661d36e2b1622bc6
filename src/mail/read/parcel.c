#include "mail/read/parcel.h"

#include "base/text.h"

#include <limits.h>
#include <string.h>

/* Packs into `out` or, without one, unpacks from `in`, so that the fields are listed only once. */
struct parcel {
    struct arena *arena;
    struct buffer *out;
    struct bytes in;
    bool damaged;
};

static void carry_text(struct parcel *parcel, const char **text)
{
    if (parcel->out) {
        buffer_add(parcel->out, *text, strlen(*text) + 1);
        return;
    }

    size_t length = strnlen(parcel->in.data, parcel->in.length);

    parcel->damaged |= length == parcel->in.length;
    *text = parcel->damaged ? "" : parcel->in.data;
    if (!parcel->damaged)
        parcel->in = (struct bytes){parcel->in.data + length + 1, parcel->in.length - length - 1};
}

static int carry_number(struct parcel *parcel, int number, int most)
{
    const char *text = arena_printf(parcel->arena, "%d", number);

    carry_text(parcel, &text);
    parcel->damaged |= !text_to_int(text, 0, most, &number);
    return number;
}

static void carry_list(struct parcel *parcel, text_list *list)
{
    int count = carry_number(parcel, list->count, INT_MAX);

    for (int i = 0; i < count && !parcel->damaged; i++) {
        if (!parcel->out)
            list_add(parcel->arena, list, "");
        carry_text(parcel, &list->at[i]);
    }
}

static void carry_files(struct parcel *parcel, file_list *files)
{
    if (parcel->out) {
        struct bytes packed = files_pack(parcel->arena, *files);

        carry_number(parcel, (int)packed.length, INT_MAX);
        buffer_add(parcel->out, packed.data, packed.length);
        return;
    }

    struct bytes packed = {.length = (size_t)carry_number(parcel, 0, INT_MAX)};

    packed.data = parcel->in.data;
    parcel->damaged = parcel->damaged || packed.length > parcel->in.length ||
                      !files_unpack(parcel->arena, packed, files);
    if (!parcel->damaged)
        parcel->in = (struct bytes){packed.data + packed.length, parcel->in.length - packed.length};
}

static void carry(struct parcel *parcel, struct mail *mail, const char **refusal)
{
    carry_text(parcel, refusal);
    mail->kind = (enum mail_kind)carry_number(parcel, (int)mail->kind, MAIL_REPORT);
    carry_text(parcel, &mail->from);
    carry_text(parcel, &mail->subject);
    carry_text(parcel, &mail->id);
    carry_text(parcel, &mail->text);
    carry_text(parcel, &mail->typed);
    carry_list(parcel, &mail->answers);
    carry_list(parcel, &mail->recipients);
    carry_list(parcel, &mail->authentication);
    carry_list(parcel, &mail->returned);
    mail->permanent = carry_number(parcel, mail->permanent, 1) == 1;
    mail->forwarded = carry_number(parcel, mail->forwarded, 1) == 1;
    carry_files(parcel, &mail->files);
}

struct bytes parcel_pack(struct arena *arena, const struct mail *mail, const char *refusal)
{
    struct buffer out = {.arena = arena};
    struct parcel parcel = {.arena = arena, .out = &out};
    struct mail copy = *mail;

    carry(&parcel, &copy, &refusal);
    return buffer_bytes(&out);
}

bool parcel_unpack(struct arena *arena, struct bytes parcel, struct mail *mail,
                   const char **refusal)
{
    struct parcel reader = {.arena = arena, .in = parcel};

    *mail = (struct mail){0};
    carry(&reader, mail, refusal);
    return !reader.damaged && !reader.in.length;
}
