#include "support/test.h"

#include "base/text.h"

#define BYTES(literal) ((struct bytes){literal, sizeof(literal) - 1})

TEST(characters_are_read_one_by_one_and_never_past_the_end)
{
    static const int32_t expected[] = {'a', 0xE9, 0x1F40E, 0xFFFD, 0xFFFD, 0xFFFD, 0, 0};
    const char *text = "aé\U0001F40E\xFF\xE2\x80";

    for (int i = 0; i < COUNT_OF(expected); i++)
        ck_assert_int_eq(text_next(&text), expected[i]);
}

TEST(what_is_no_character_is_written_as_the_replacement)
{
    static const int32_t characters[] = {0x20AC, 0, 0xD800, 0x110000, -1};
    struct buffer out = {.arena = arena};

    for (int i = 0; i < COUNT_OF(characters); i++)
        text_add_character(&out, characters[i]);
    ck_assert_str_eq(buffer_text(&out), "€\uFFFD\uFFFD\uFFFD\uFFFD");
}

TEST(characters_fall_into_their_classes)
{
    ck_assert(character_is_space('\t') && character_is_space(0xA0) && character_is_space(0x2028));
    ck_assert(character_is_invisible(0x200B) && character_is_invisible(0xFE0F));
    ck_assert(character_is_quote('\'') && character_is_quote(0x201E) && character_is_quote(0xBB));
    ck_assert(!character_is_space('a') && !character_is_invisible(' ') && !character_is_quote('<'));
}

TEST(names_fold_to_what_a_hurried_player_types)
{
    static const char *const pairs[][2] = {
        {"Nîmes", "nimes"},
        {"Ni\u0302mes", "nimes"},
        {"Łódź Straße Ærø", "lodz strasse aero"},
        {"İzmir", "izmir"},
        {"ΑΘΉΝΑΣ", "αθηνασ"},
        {"ＲＯＭＡ", "roma"},
        {"St. Jean–d’Acre", "st jean-dacre"},
        {"d´Erlon", "derlon"},
        {" a,\u00A0 b;c: ", "a b c"},
        {"Ma\u00ADgo\u200D", "mago"},
        {"\"...\"", ""},
    };

    for (int i = 0; i < COUNT_OF(pairs); i++) {
        ck_assert_str_eq(text_fold(arena, pairs[i][0]), pairs[i][1]);
        ck_assert_str_eq(text_fold(arena, pairs[i][1]), pairs[i][1]);
    }
}

TEST(an_excerpt_counts_characters_and_is_safe_to_show)
{
    ck_assert_str_eq(text_excerpt(arena, "ééé", 3), "ééé");
    ck_assert_str_eq(text_excerpt(arena, "éééé", 3), "ééé...");
    ck_assert_str_eq(text_excerpt(arena, "a\r\nb\u200Bc\xFF", 20), "a  bc\uFFFD");
}

TEST(only_strict_utf8_is_utf8)
{
    ck_assert(text_is_utf8(BYTES("")) && text_is_utf8(BYTES("a\0é\U0001F40E")));
    ck_assert(!text_is_utf8((struct bytes){"é", 1}));
    ck_assert(!text_is_utf8(BYTES("\xC0\xAF")));
    ck_assert(!text_is_utf8(BYTES("\xED\xA0\x80")));
}

TEST(files_are_read_as_editors_save_them)
{
    ck_assert_str_eq(text_decode(arena, BYTES("aé€")), "aé€");
    ck_assert_str_eq(text_decode(arena, BYTES("\uFEFFaé€")), "aé€");
    ck_assert_str_eq(text_decode(arena, BYTES("a\xE9\x80")), "aé€");
    ck_assert_str_eq(text_decode(arena, BYTES("\xFF\xFE\x61\0\xE9\0\xAC\x20")), "aé€");
    ck_assert_str_eq(text_decode(arena, BYTES("\xFE\xFF\0a\0\xE9\x20\xAC")), "aé€");
    ck_assert_str_eq(text_decode(arena, BYTES("a\0\xE9\0\xAC\x20")), "aé€");
    ck_assert_str_eq(text_decode(arena, BYTES("\0a\xD8\x3D\xDC\x0E")), "a\U0001F40E");
}

TEST(a_damaged_file_still_gives_utf8)
{
    ck_assert_str_eq(text_decode(arena, BYTES("")), "");
    ck_assert_str_eq(text_decode(arena, BYTES("ab\0c")), "ab\uFFFDc");
    ck_assert_str_eq(text_decode(arena, BYTES("\0a\xD8\x3D\0b\xD8\x3D")), "a\uFFFDb\uFFFD");
    ck_assert_str_eq(text_decode(arena, BYTES("\uFEFF{\xE9}")), "{é}");
}

TEST(stripping_takes_any_blank_from_the_ends_and_normalising_gives_one_spelling)
{
    ck_assert_str_eq(text_strip(arena, "\u00A0\t a b\u200B\r\n"), "a b");
    ck_assert_str_eq(text_strip(arena, " \u00A0"), "");
    ck_assert_str_eq(text_normalise(arena, "Ni\u0302mes\u00A0II"), "Nîmes II");
}
