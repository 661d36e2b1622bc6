#include "support/test.h"

#include "report/markdown.h"

TEST(an_indented_line_carries_on_the_one_above)
{
    ck_assert_str_eq(markdown_lay_out(arena, "- one\n  \n  two\n  , three\n  - four\nfive\n"),
                     "- one two, three\n  - four\nfive\n");
}

TEST(a_table_is_ruled_and_aligned_by_columns)
{
    ck_assert_str_eq(markdown_lay_out(arena, "Look:\n| a | b |\n| ééé | 1 |\n|x|22|\nThere.\n"),
                     "Look:\n"
                     "\n"
                     "| a   | b  |\n"
                     "|-----|----|\n"
                     "| ééé | 1  |\n"
                     "| x   | 22 |\n"
                     "\n"
                     "There.\n");
}

TEST(what_has_only_a_heading_is_left_out)
{
    ck_assert_str_eq(markdown_lay_out(arena, "| a | b | c |\n| x | | 1 |\n| y |\n"),
                     "| a | c |\n|---|---|\n| x | 1 |\n");
    ck_assert_str_eq(markdown_lay_out(arena, "| a | b |\n| x | |\n\n|\n\nEnd\n"), "End\n");
}

TEST(a_wide_table_is_cut_into_pieces_that_keep_the_first_column)
{
    const char *text =
        markdown_lay_out(arena, arena_printf(arena, "|a|b|c|d|\n|x|%1$030d|%1$031d|1|\n", 0));

    assert_contains(text, "0 |\n\n| a | d |\n|---|---|\n| x | 1 |\n");
}
