#include "support/test.h"

#include "base/crew.h"

static void count_call(void *calls, int number)
{
    ((int *)calls)[number]++;
}

TEST(each_piece_of_work_is_done_once_and_no_other)
{
    static const int counts[] = {0, 1, 2, 10000};

    for (int i = 0; i < COUNT_OF(counts); i++) {
        int *calls = arena_array(arena, (size_t)counts[i] + 1, sizeof *calls);

        crew_do(counts[i], count_call, calls);
        for (int number = 0; number <= counts[i]; number++)
            if (calls[number] != (number < counts[i]))
                ck_abort_msg("of %d, %d was done %d times", counts[i], number, calls[number]);
    }
}
