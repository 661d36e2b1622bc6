#include "mail/transport/harness.h"

#include "base/json.h"
#include "mail/address.h"
#include "mail/compose.h"

/* Prints what Python's email package makes of each file, having checked that it has no defect. */
static const char python_reader[] =
    "import email, email.policy, json, sys\n"
    "def read(path):\n"
    "    raw = open(path, 'rb').read()\n"
    "    mail = email.message_from_bytes(raw, policy=email.policy.strict)\n"
    "    for part in mail.walk():\n"
    "        assert not any(value.defects for value in part.values()), raw\n"
    "    files = list(mail.iter_attachments())\n"
    "    return {'subject': mail['subject'], 'headers': ' '.join(mail.keys()),\n"
    "            'from': ' '.join(a.addr_spec for a in mail['from'].addresses),\n"
    "            'text': mail.get_body().get_content().replace('\\r\\n', '\\n'),\n"
    "            'file': files[0].get_filename(), 'bytes': files[0].get_content().hex(),\n"
    "            'files': str(len(files))}\n"
    "print(json.dumps([read(path) for path in sys.argv[1:]]))\n";

static struct letter plain_letter(void)
{
    return (struct letter){.from = "games@example.org",
                           .to = "ann@example.org",
                           .subject = "[punic] Turn 3",
                           .id = "k7@example.org",
                           .date = 1772395200,
                           .text = "Hannibal marches.\n\nHe is at Capua."};
}

static const char *repeated(const char *text, int times)
{
    struct buffer out = {.arena = arena};

    while (times-- > 0)
        buffer_add_text(&out, text);
    return buffer_text(&out);
}

static void assert_fit_to_send(struct bytes mail)
{
    size_t line = 0;
    bool fit = true;

    for (size_t i = 0; i < mail.length && fit; i++) {
        char c = mail.data[i];

        if (c == '\r' && mail.data[i + 1] == '\n')
            line = ++i + 1;
        else
            fit = ((c >= ' ' && c <= '~') || c == '\t') && i - line < 998;
    }
    ck_assert_msg(fit && line == mail.length, "at byte %zu: %.200s", line, mail.data + line);
}

TEST(a_plain_letter_is_readable_as_it_is)
{
    struct letter letter = plain_letter();

    letter.from_name = "The \"Punic\" War";
    letter.reply_to = "games+k7@example.org";
    letter.list_id = "punic.example.org";
    letter.answers = "CA+x=1@mail.example.org";
    ck_assert_str_eq(letter_compose(arena, &letter).data,
                     "Date: Sun, 01 Mar 2026 20:00:00 +0000\r\n"
                     "From: \"The \\\"Punic\\\" War\" <games@example.org>\r\n"
                     "Reply-To: games+k7@example.org\r\n"
                     "To: ann@example.org\r\n"
                     "Subject: [punic] Turn 3\r\n"
                     "Message-ID: <k7@example.org>\r\n"
                     "In-Reply-To: <CA+x=1@mail.example.org>\r\n"
                     "References: <CA+x=1@mail.example.org>\r\n"
                     "List-Id: <punic.example.org>\r\n"
                     "Auto-Submitted: auto-replied\r\n"
                     "X-Auto-Response-Suppress: OOF, AutoReply, RN, NRN\r\n"
                     "MIME-Version: 1.0\r\n"
                     "Content-Type: text/plain; charset=utf-8\r\n"
                     "Content-Transfer-Encoding: 7bit\r\n"
                     "\r\n"
                     "Hannibal marches.\r\n\r\nHe is at Capua.\r\n");
}

TEST(a_long_subject_and_id_are_not_folded)
{
    struct letter letter = plain_letter();

    letter.subject = repeated("Turn 3.", 30);
    letter.id = arena_printf(arena, "%s@example.org", repeated("k7", 60));

    const char *mail = letter_compose(arena, &letter).data;

    assert_contains(mail, arena_printf(arena, "\r\nSubject: %s\r\nMessage-ID: <%s>\r\n",
                                       letter.subject, letter.id));
    assert_contains(mail, "Auto-Submitted: auto-generated\r\n");
}

TEST(an_unfit_id_is_not_answered)
{
    const char *const ids[] = {"",
                               "no-at",
                               "a b@c",
                               "a@b>\r\nBcc: <c",
                               "é@x",
                               "=?x?Q?a?=@b",
                               arena_printf(arena, "a@%s", repeated("b", 1000))};
    struct letter letter = plain_letter();

    for (int i = 0; i < COUNT_OF(ids); i++) {
        letter.answers = ids[i];
        assert_lacks(letter_compose(arena, &letter).data, "In-Reply-To");
    }
}

TEST(any_text_stays_text_for_pythons_email_package)
{
    const struct {
        const char *given;
        const char *in_header; /* NULL if the same */
        const char *in_body;   /* likewise */
    } cases[] = {
        {"a\r\nBcc: x@y.test\n\nb\rc", "a  Bcc: x@y.test  b c", "a\nBcc: x@y.test\n\nb\nc"},
        {"<b>\"Hé\", (x) \\ ; x@y.test</b>", NULL, NULL},
        {"<b>\"He\", (x \\ ; x@y.test:</b>", NULL, NULL},
        {"=?utf-8?Q?a=0D=0Ab?= _ =?", NULL, NULL},
        {"a\xe2\x80\xa8z\xc2\x85y\f\tx = ", "a z y  x =", NULL},
        {"--=_galloper_mixed", NULL, NULL},
        {repeated("x", 2000), NULL, NULL},
        {repeated("\"", 400), NULL, NULL},
        {repeated("😀 é", 300), NULL, NULL},
    };
    struct buffer paths = {.arena = arena};

    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct letter letter = plain_letter();

        letter.subject = letter.from_name = letter.text = cases[i].given;
        list_add(arena, &letter.attachments,
                 (struct attachment){cases[i].given, "image/png", {"\0\r\n\xff", 4}});
        list_add(arena, &letter.attachments,
                 (struct attachment){"view.json", "application/json", bytes_of(cases[i].given)});

        struct bytes mail = letter_compose(arena, &letter);

        assert_fit_to_send(mail);
        buffer_printf(&paths, " '%s'", scratch_file(arena_printf(arena, "%d.eml", i), mail.data));
    }
    shell("python3 '%s' %s >'%s'", scratch_file("read.py", python_reader), buffer_text(&paths),
          scratch_path("read.json"));

    const cJSON *all = json_read_file(arena, scratch_path("read.json"), err);

    for (int i = 0; i < COUNT_OF(cases); i++) {
        const cJSON *read = cJSON_GetArrayItem(all, i);
        const char *in_header = cases[i].in_header ? cases[i].in_header : cases[i].given;
        const char *in_body = cases[i].in_body ? cases[i].in_body : cases[i].given;

        ck_assert_str_eq(json_get_text(read, "subject"), in_header);
        ck_assert_str_eq(json_get_text(read, "text"), arena_printf(arena, "%s\n", in_body));
        ck_assert_str_eq(json_get_text(read, "from"), "games@example.org");
        ck_assert_str_eq(json_get_text(read, "bytes"), "000d0aff");
        ck_assert_str_eq(json_get_text(read, "files"), "2");
        assert_lacks(json_get_text(read, "headers"), "Bcc");

        /* Python strips quotes or angle brackets from around a file's name. */
        if (*in_header != '"' && *in_header != '<')
            ck_assert_str_eq(json_get_text(read, "file"), in_header);
    }
}

TEST(an_address_is_made_bare)
{
    static const char *const forms[] = {" O'Hara+x@Ex-1.org\n", "<o'hara+x@ex-1.org>",
                                        "<MAILTO:o'hara+x@ex-1.org>"};

    for (int i = 0; i < COUNT_OF(forms); i++)
        ck_assert_pstr_eq(address_parse(arena, forms[i], err), "o'hara+x@ex-1.org");
    ck_assert_pstr_eq(address_parse(arena, "gm@localhost", err), "gm@localhost");
}

TEST(an_unsafe_address_is_refused)
{
    const char *const texts[] = {
        "",
        "<",
        "<>",
        "ann",
        "@x.org",
        "ann@",
        "a@b@x.org",
        "a b@x.org",
        "a@x.org,b",
        "a@x.org\r\nDATA",
        "-oQ@x.org",
        "|sh@x.org",
        "/tmp/f@x.org",
        "a%b@x.org",
        "a!b@x.org",
        "\"a\"@x.org",
        "a..b@x.org",
        ".a@x.org",
        "a@x.org.",
        "a@-x.org",
        "a@[127.0.0.1]",
        "é@x.org",
        "=?x?q?a?=@x.org",
        arena_printf(arena, "%s@x.org", repeated("a", 65)),
        arena_printf(arena, "a@%sorg", repeated("x.", 130)),
    };

    for (int i = 0; i < COUNT_OF(texts); i++) {
        assert_refused(address_parse(arena, texts[i], err), "is not a mail address");
        assert_lacks(err->text, "\n");
    }
}
