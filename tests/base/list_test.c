#include "support/test.h"

#include "base/buffer.h"
#include "base/list.h"

static int_list digits_of(const char *text)
{
    int_list digits = {0};

    for (; *text; text++)
        list_add(arena, &digits, *text - '0');
    return digits;
}

static const char *spelled(int_list digits)
{
    struct buffer out = {.arena = arena};

    EACH (digit, digits)
        buffer_printf(&out, "%d", digit);
    return buffer_text(&out);
}

static int compare_ints(const void *a, const void *b)
{
    return COMPARE(*(const int *)a, *(const int *)b);
}

TEST(growing_keeps_the_order)
{
    ck_assert_str_eq(spelled(digits_of("")), "");
    ck_assert_str_eq(spelled(digits_of("31415926535897932384")), "31415926535897932384");
}

TEST(a_compound_literal_may_be_added)
{
    struct pair {
        int left, right;
    };
    LIST(struct pair) pairs = {0};

    list_add(arena, &pairs, (struct pair){1, 2});
    ck_assert_int_eq(pairs.count, 1);
    ck_assert_int_eq(pairs.at[0].right, 2);
}

TEST(a_loop_sees_only_what_was_there_at_its_start)
{
    int_list digits = digits_of("123");

    EACH (digit, digits)
        list_add(arena, &digits, 2 * digit);
    ck_assert_str_eq(spelled(digits), "123246");
}

TEST(removing_keeps_the_others_in_order)
{
    int_list digits = digits_of("12345");

    list_remove(&digits, 4);
    list_remove(&digits, 1);
    list_remove(&digits, 0);
    ck_assert_str_eq(spelled(digits), "34");
}

TEST(any_list_may_be_sorted)
{
    int_list digits = digits_of("31415");
    int_list none = {0};

    list_sort(&digits, compare_ints);
    list_sort(&none, compare_ints);
    ck_assert_str_eq(spelled(digits), "11345");
    ck_assert_str_eq(spelled(none), "");
}

TEST(clamping_holds_both_ends)
{
    int_list digits = digits_of("02479");

    for (int i = 0; i < digits.count; i++)
        digits.at[i] = CLAMP(digits.at[i], 2, 7);
    ck_assert_str_eq(spelled(digits), "22477");
}

TEST(a_list_has_a_pointer_and_not_its_like)
{
    const char *first = arena_strdup(arena, "legion");
    const char *second = arena_strdup(arena, "legion");
    text_list list = {0};

    ck_assert(!list_has(list, first));
    list_add(arena, &list, "train");
    list_add(arena, &list, first);
    ck_assert(list_has(list, first) && !list_has(list, second));
}
