#include "base/list.h"

#include <stdlib.h>
#include <string.h>

void *list_reserve(struct arena *arena, void *elements, int count, int *room, size_t size)
{
    if (count < *room)
        return elements;
    *room = count ? 2 * count : 2;

    void *larger = arena_array(arena, (size_t)*room, size);

    if (count)
        memcpy(larger, elements, (size_t)count * size);
    return larger;
}

void sort_array(void *elements, int count, size_t size, int (*compare)(const void *, const void *))
{
    if (count > 1)
        qsort(elements, (size_t)count, size, compare);
}

void remove_element(void *elements, int count, size_t size, int index)
{
    char *gap = (char *)elements + (size_t)index * size;

    memmove(gap, gap + size, (size_t)(count - index - 1) * size);
}

bool holds_pointer(const void *pointers, int count, const void *pointer)
{
    const char *next = pointers;

    for (int i = 0; i < count; i++, next += sizeof pointer)
        if (memcmp(next, &pointer, sizeof pointer) == 0)
            return true;
    return false;
}
