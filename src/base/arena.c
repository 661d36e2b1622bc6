#include "base/arena.h"

#include <stdalign.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Under AddressSanitizer each allocation is a block of its own, so that overruns are caught. */
#ifdef __SANITIZE_ADDRESS__
enum { FIRST_BLOCK = 1, LARGEST_BLOCK = 1 };
#else
enum { FIRST_BLOCK = 4 * 1024, LARGEST_BLOCK = 256 * 1024 };
#endif

struct block {
    struct block *next;
    alignas(max_align_t) char bytes[];
};

struct adopted {
    struct adopted *next;
    void *object;
    void (*release)(void *);
};

struct arena {
    struct block *blocks;
    struct adopted *adopted;
    char *spare;
    size_t spare_size;
    size_t block_size;
};

void *must_have(void *allocation)
{
    if (!allocation) {
        (void)fputs("galloper: out of memory\n", stderr);
        abort();
    }
    return allocation;
}

struct arena *arena_new(void)
{
    struct arena *arena = must_have(calloc(1, sizeof *arena));

    arena->block_size = FIRST_BLOCK;
    return arena;
}

void arena_free(struct arena *arena)
{
    if (!arena)
        return;
    for (struct adopted *adopted = arena->adopted; adopted; adopted = adopted->next)
        adopted->release(adopted->object);
    while (arena->blocks) {
        struct block *next = arena->blocks->next;

        free(arena->blocks);
        arena->blocks = next;
    }
    free(arena);
}

static char *add_block(struct arena *arena, size_t size)
{
    struct block *block = must_have(size < SIZE_MAX / 2 ? calloc(1, sizeof *block + size) : NULL);

    block->next = arena->blocks;
    arena->blocks = block;
    return block->bytes;
}

void *arena_alloc(struct arena *arena, size_t size)
{
    if (size >= arena->block_size / 4)
        return add_block(arena, size);

    size = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (size > arena->spare_size || !arena->spare) {
        arena->spare = add_block(arena, arena->block_size);
        arena->spare_size = arena->block_size;
        if (arena->block_size != LARGEST_BLOCK)
            arena->block_size *= 2;
    }
    arena->spare += size;
    arena->spare_size -= size;
    return arena->spare - size;
}

void *arena_array(struct arena *arena, size_t count, size_t size)
{
    return arena_alloc(arena, size && count > SIZE_MAX / size ? SIZE_MAX : count * size);
}

char *arena_copy(struct arena *arena, const void *bytes, size_t length)
{
    char *copy = arena_alloc(arena, length + 1);

    if (length)
        memcpy(copy, bytes, length);
    return copy;
}

char *arena_strdup(struct arena *arena, const char *text)
{
    return arena_copy(arena, text, strlen(text));
}

/* Most formats only put a few texts together, and for those printf is slow. NULL for any other. */
static char *put_together(struct arena *arena, const char *format, va_list args)
{
    struct {
        const char *text;
        size_t length;
    } pieces[16];
    size_t count = 0;
    size_t length = 0;

    for (; *format; length += pieces[count++].length) {
        if (count == sizeof pieces / sizeof *pieces || (*format == '%' && format[1] != 's'))
            return NULL;

        bool given = *format == '%';
        const char *text = given ? va_arg(args, const char *) : format;

        if (!text)
            return NULL;
        pieces[count].text = text;
        pieces[count].length = given ? strlen(text) : strcspn(text, "%");
        format += given ? 2 : pieces[count].length;
    }

    char *whole = arena_alloc(arena, length + 1);

    for (size_t i = 0, at = 0; i < count; at += pieces[i++].length)
        memcpy(whole + at, pieces[i].text, pieces[i].length);
    return whole;
}

/* Most texts are short, and those are formatted only once. */
PRINTF_LIKE(2, 0)
static char *print(struct arena *arena, const char *format, va_list args)
{
    char first_try[256];
    va_list again;

    va_copy(again, args);
    int length = vsnprintf(first_try, sizeof first_try, format, again);
    va_end(again);

    size_t size = length < 0 ? SIZE_MAX : (size_t)length + 1;

    if (size <= sizeof first_try)
        return arena_copy(arena, first_try, size - 1);

    char *text = arena_alloc(arena, size);

    (void)vsnprintf(text, size, format, args);
    return text;
}

char *arena_vprintf(struct arena *arena, const char *format, va_list args)
{
    va_list trial;

    va_copy(trial, args);
    char *text = put_together(arena, format, trial);
    va_end(trial);
    return text ? text : print(arena, format, args);
}

char *arena_printf(struct arena *arena, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    char *text = arena_vprintf(arena, format, args);
    va_end(args);
    return text;
}

void arena_adopt(struct arena *arena, void *object, void (*release)(void *))
{
    struct adopted *adopted = NEW(arena, struct adopted);

    *adopted = (struct adopted){arena->adopted, object, release};
    arena->adopted = adopted;
}
