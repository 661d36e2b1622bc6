#include "base/file.h"

#include "support/test.h"

#define BYTES(text) ((struct bytes){text, sizeof(text) - 1})

TEST(packed_files_come_back_whole)
{
    struct named_file given[] = {{"empty", {0}}, {"é.csv", BYTES("\0a\0\xFF\n")}};
    file_list files;

    ck_assert(files_unpack(arena, files_pack(arena, (file_list){given, 2, 2}), &files));
    ck_assert_int_eq(files.count, 2);
    ck_assert_uint_eq(files.at[0].bytes.length, 0);
    ck_assert_str_eq(files.at[1].name, "é.csv");
    ck_assert_uint_eq(files.at[1].bytes.length, 5);
    ck_assert_mem_eq(files.at[1].bytes.data, given[1].bytes.data, 6);
    ck_assert(files_unpack(arena, (struct bytes){0}, &files) && !files.count);
}

TEST(a_damaged_blob_gives_no_files)
{
    struct named_file given = {"map.txt", BYTES("..~")};
    struct bytes packed = files_pack(arena, (file_list){&given, 1, 1});
    file_list files;

    while (--packed.length)
        ck_assert(!files_unpack(arena, packed, &files) && !files.count);
    ck_assert(!files_unpack(arena, BYTES("a\0-1\0"), &files));
    ck_assert(!files_unpack(arena, BYTES("a\0many\0"), &files));
}
