#include "support/test.h"

#include "base/buffer.h"

#include <signal.h>
#include <stdalign.h>
#include <stdint.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

TEST(allocations_are_zeroed_aligned_and_apart)
{
    enum { COUNT = 600, STEP = 7 };
    static const char zeros[COUNT * STEP];
    char *blocks[COUNT];

    for (size_t i = 0; i < COUNT; i++) {
        blocks[i] = arena_alloc(arena, i * STEP);
        ck_assert_uint_eq((uintptr_t)blocks[i] % alignof(max_align_t), 0);
        ck_assert_mem_eq(blocks[i], zeros, i * STEP);
        memset(blocks[i], (int)(i % 100 + 1), i * STEP);
    }
    for (size_t i = 1; i < COUNT; i++) {
        ck_assert_int_eq(blocks[i][0], i % 100 + 1);
        ck_assert_int_eq(blocks[i][i * STEP - 1], i % 100 + 1);
    }
}

TEST(copies_end_in_a_nul)
{
    ck_assert_mem_eq(arena_copy(arena, "a\0bc", 3), "a\0b", 4);
    ck_assert_str_eq(arena_copy(arena, NULL, 0), "");
    ck_assert_str_eq(arena_strdup(arena, "Capua"), "Capua");
}

TEST(texts_are_put_together_as_printf_would)
{
    ck_assert_str_eq(arena_printf(arena, "%s%s, and %s", "", "5%s", "c"), "5%s, and c");
    ck_assert_str_eq(arena_printf(arena, "%s is 5%%", "a"), "a is 5%");
    ck_assert_str_eq(arena_printf(arena, "%s %s %s %s %s %s %s %s %s!", "1", "2", "3", "4", "5",
                                  "6", "7", "8", "9"),
                     "1 2 3 4 5 6 7 8 9!");
}

TEST(printing_never_cuts)
{
    ck_assert_str_eq(arena_printf(arena, "%s %02d", "turn", 3), "turn 03");
    ck_assert_uint_eq(strlen(arena_printf(arena, "%*d", 1000000, 1)), 1000000);
}

static struct buffer released;

static void note_release(void *name)
{
    buffer_add_text(&released, name);
}

TEST(adopted_objects_are_released_last_first_while_the_memory_lasts)
{
    struct arena *own = arena_new();

    released = (struct buffer){.arena = arena};
    arena_adopt(own, arena_strdup(own, "a"), note_release);
    arena_adopt(own, arena_strdup(own, "b"), note_release);
    ck_assert_uint_eq(released.length, 0);
    arena_free(own);
    arena_free(NULL);
    ck_assert_str_eq(buffer_text(&released), "ba");
}

TEST(an_array_whose_size_overflows_aborts)
{
    pid_t child = fork();
    int status = 0;

    if (child == 0) {
        close(STDERR_FILENO);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        arena_array(arena, SIZE_MAX / 8 + 2, 8);
        _exit(0);
    }
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
}
