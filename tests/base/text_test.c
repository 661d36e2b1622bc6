#include "support/test.h"

#include "base/text.h"

#include <limits.h>

/* Each in brackets, so that empty ones show. */
static const char *listed(text_list texts)
{
    struct buffer out = {.arena = arena};

    EACH (text, texts)
        buffer_printf(&out, "[%s]", text);
    return buffer_text(&out);
}

TEST(texts_compare_exactly)
{
    ck_assert(text_equal("a", "a") && text_equal(NULL, NULL));
    ck_assert(!text_equal("a", "A") && !text_equal("", NULL) && !text_equal(NULL, ""));
    ck_assert(text_starts("depot", "dep") && text_starts("", "") && !text_starts("dep", "depot"));
    ck_assert(text_ends("depot", "pot") && text_ends("", "") && !text_ends("pot", "depot"));
}

TEST(lowering_and_trimming_know_only_ascii)
{
    ck_assert_str_eq(text_lower(arena, "@AZ[É"), "@az[É");
    ck_assert_str_eq(text_trim(arena, " \t a b\u00A0\r\n"), "a b\u00A0");
    ck_assert_str_eq(text_trim(arena, " \n "), "");
}

TEST(lines_end_in_any_way)
{
    ck_assert_str_eq(listed(text_lines(arena, "a\nb\r\nc\rd")), "[a][b][c][d]");
    ck_assert_str_eq(listed(text_lines(arena, "\n\ra\n\n")), "[][][a][]");
    ck_assert_str_eq(listed(text_lines(arena, "")), "");
}

TEST(splitting_keeps_empty_parts)
{
    ck_assert_str_eq(listed(text_split(arena, ",a,,b,", ',')), "[][a][][b][]");
    ck_assert_str_eq(listed(text_split(arena, "", ',')), "");
    ck_assert_str_eq(text_join(arena, text_split(arena, ",a,,b,", ','), "; "), "; a; ; b; ");
}

TEST(a_series_reads_as_english)
{
    ck_assert_str_eq(text_series(arena, (text_list){0}, " and "), "");
    ck_assert_str_eq(text_series(arena, text_split(arena, "a", ' '), " and "), "a");
    ck_assert_str_eq(text_series(arena, text_split(arena, "a b", ' '), " or "), "a or b");
    ck_assert_str_eq(text_series(arena, text_split(arena, "a b c", ' '), " and "), "a, b and c");
}

TEST(whole_numbers_are_decimal_and_in_range)
{
    static const char *const refused[] = {"",
                                          "-",
                                          " 1",
                                          "1 ",
                                          "1.0",
                                          "0x1",
                                          "+-1",
                                          "11",
                                          "-11",
                                          "4294967297",
                                          "99999999999999999999"};
    int number = 0;

    ck_assert(text_to_int("010", -10, 10, &number) && number == 10);
    ck_assert(text_to_int("-2147483648", INT_MIN, 0, &number) && number == INT_MIN);
    ck_assert(text_to_int("+7", -10, 10, &number) && number == 7);
    for (int i = 0; i < COUNT_OF(refused); i++)
        ck_assert_msg(!text_to_int(refused[i], -10, 10, &number), "\"%s\" was taken", refused[i]);
    ck_assert_int_eq(number, 7);
}

TEST(names_are_found_listed_and_sorted)
{
    static const char *const names[] = {"north", "east", NULL};
    text_list list = names_list(arena, names);

    ck_assert_int_eq(names_find(names, "north"), 0);
    ck_assert_int_eq(names_find(names, "east"), 1);
    ck_assert_int_eq(names_find(names, "East"), -1);
    ck_assert_int_eq(names_find(names, NULL), -1);
    list_sort(&list, text_compare);
    ck_assert_str_eq(listed(list), "[east][north]");
}
