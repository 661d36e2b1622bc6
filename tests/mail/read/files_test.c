/* Attached files, as they come back from the child process. */
#include "mail/read/reading.h"

#include "mail/read/parcel.h"

#define MIXED REPLY_HEADER "Content-Type: multipart/mixed; boundary=b\n\n--b\n\n" ORDERS
#define ATTACHED(name) "--b\nContent-Disposition: attachment; filename" name "\n"
#define BASE64 "Content-Transfer-Encoding: base64\n"
#define ENCLOSED                                                                                   \
    "Content-Type: multipart/mixed; boundary=c\n\n--c\nContent-Type: text/csv; "                   \
    "name=a.csv\n\nid\n--c--\n"

static struct mail read_apart(const char *raw)
{
    struct mail mail;

    assert_ok(mail_read_apart(arena, bytes_of(raw), &mail, err) == MAIL_READ);
    return mail;
}

static struct mail with_lines(const char *header, const char *line, int count)
{
    struct buffer raw = {.arena = arena};

    buffer_printf(&raw, MIXED "%s\n", header);
    for (int i = 0; i < count; i++)
        buffer_add_text(&raw, line);
    return read_apart(buffer_text(&raw));
}

TEST(files_keep_their_bytes)
{
    static const char raw[] =
        MIXED "--b\nContent-Type: text/csv; name=Wide.csv\n" BASE64 "\n//5pAGQA\n"
              "--b\nContent-Type: text/csv; charset=windows-1252; name=old.csv\n"
              "Content-Transfer-Encoding: quoted-printable\n\nN=EEmes \r\n\r\n"
              "--b\nContent-Type: image/png; name=empty.png\n\n--b--\n";
    file_list files = read_apart(raw).files;

    ck_assert_int_eq(files.count, 3);
    ck_assert_str_eq(files.at[0].name, "Wide.csv");
    ck_assert_uint_eq(files.at[0].bytes.length, 6);
    ck_assert_mem_eq(files.at[0].bytes.data, "\xFF\xFEi\0d\0", 6);
    ck_assert_str_eq(files.at[1].bytes.data, "N\xEEmes \r\n");
    ck_assert_uint_eq(files.at[2].bytes.length, 0);
}

TEST(names_are_decoded_and_have_no_folder)
{
    static const char *const names[] = {"*0*=utf-8''maps%2FN%C3%AE; filename*1=mes.csv",
                                        "=\"=?iso-8859-1?Q?N=EEmes.csv?=\"",
                                        "=\"C:\\\\maps\\\\Nîmes.csv\"", "=\"../Nîmes.csv\""};

    for (int i = 0; i < COUNT_OF(names); i++) {
        file_list files =
            read_apart(arena_printf(arena, MIXED ATTACHED("%s") "\nid\n", names[i])).files;

        ck_assert_int_eq(files.count, 1);
        ck_assert_str_eq(files.at[0].name, "Nîmes.csv");
    }
}

TEST(an_enclosed_mail_is_one_file_at_most)
{
    file_list files =
        read_apart(MIXED "--b\nContent-Type: message/rfc822\n\n" ENCLOSED
                         "--b\nContent-Type: message/rfc822; name=old.eml\n\n" ENCLOSED "\n--b--\n")
            .files;

    ck_assert_int_eq(files.count, 1);
    ck_assert_str_eq(files.at[0].name, "old.eml");
    ck_assert_str_eq(files.at[0].bytes.data, ENCLOSED);
}

TEST(what_was_typed_lacks_the_text_files)
{
    struct mail mail = read_apart(MIXED ATTACHED("=more.txt") "\nHOLD B\n--b--\n");

    ck_assert_str_eq(mail.text, ORDERS "\nHOLD B\n");
    ck_assert_str_eq(mail.typed, ORDERS);
}

TEST(a_long_table_is_not_the_senders_lines)
{
    struct mail mail = with_lines(ATTACHED("=forces.csv"), "a,b\n", 2 * MAIL_LIMIT_ALL_LINES);

    ck_assert_str_eq(mail.text, ORDERS);
    ck_assert_int_eq((int)mail.files.at[0].bytes.length, 8L * MAIL_LIMIT_ALL_LINES);
}

TEST(the_largest_mail_may_be_one_file)
{
    int lines = (MAIL_LIMIT_BYTES - 1000) / 17;
    struct mail mail = with_lines(ATTACHED("=map.png") BASE64, "AAECAwQFBgcICQoL\n", lines);

    ck_assert_int_eq((int)mail.files.at[0].bytes.length, 12L * lines);
}

TEST(a_parcel_cut_within_its_files_is_refused)
{
    struct mail mail = read_raw(MIXED ATTACHED("=a.csv") "\nid\n" ATTACHED("=b.csv") "\nid\n");
    struct bytes parcel = parcel_pack(arena, &mail, "");
    const char *refusal;

    while (parcel.length--)
        ck_assert(!parcel_unpack(arena, parcel, &mail, &refusal));
}
