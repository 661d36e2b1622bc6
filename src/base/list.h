/*
 * Growing arrays in an arena. A zeroed list is empty. Growing moves the elements, so a list of
 * things that others point to holds pointers.
 */
#ifndef BASE_LIST_H
#define BASE_LIST_H

#include "base/arena.h"

#include <stdbool.h>

#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *at;                                                                                  \
        int count;                                                                                 \
        int room;                                                                                  \
    }

typedef LIST(const char *) text_list;
typedef LIST(int) int_list;

/* The value is last so that it may be a compound literal. It must not read the list itself. */
#define list_add(arena, list, ...)                                                                 \
    ((list)->at =                                                                                  \
         list_reserve(arena, (list)->at, (list)->count, &(list)->room, sizeof *(list)->at),        \
     (list)->at[(list)->count++] = (__VA_ARGS__))

#define list_sort(list, compare) sort_array((list)->at, (list)->count, sizeof *(list)->at, compare)

/* For a list of pointers. */
#define list_has(list, pointer) holds_pointer((list).at, (list).count, pointer)

/* Removes the element at `index` and keeps the others in order. */
#define list_remove(list, index)                                                                   \
    remove_element((list)->at, (list)->count--, sizeof *(list)->at, index)

/* Runs with `item` a copy of each element that the list held when the loop began. */
#define EACH(item, list)                                                                           \
    for (__typeof__(*(list).at) item,                                                              \
         *item##_at = (list).at,                                                                   \
         *item##_end = (list).count ? item##_at + (list).count : item##_at;                        \
         item##_at != item##_end && ((item) = *item##_at, 1); item##_at++)

/* Some libraries' headers have their own. */
#undef MIN
#undef MAX
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, least, most) MIN(MAX(value, least), most)
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

void *list_reserve(struct arena *arena, void *elements, int count, int *room,
                   size_t size) NEVER_NULL;
void sort_array(void *elements, int count, size_t size, int (*compare)(const void *, const void *));
void remove_element(void *elements, int count, size_t size, int index);
bool holds_pointer(const void *pointers, int count, const void *pointer);

#endif
