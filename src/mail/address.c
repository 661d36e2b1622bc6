#include "mail/address.h"

#include "base/text.h"

#include <string.h>

/* RFC 5321, 4.5.3.1. */
enum { LONGEST_ADDRESS = 254, LONGEST_NAME = 64, LONGEST_LABEL = 63 };
enum { LONGEST_SHOWN = 80 };

#define LETTERS_AND_DIGITS "abcdefghijklmnopqrstuvwxyz0123456789"

/* Mail allows more, but to some servers `%` and `!` mean a route, `|` a program, "=?" a code. */
static const char name_characters[] = LETTERS_AND_DIGITS "#$&'*+-/=^_{}~";
static const char label_characters[] = LETTERS_AND_DIGITS "-";

static bool is_made_of(const char *text, const char *characters)
{
    return *text && text[strspn(text, characters)] == '\0';
}

static bool is_name(struct arena *arena, const char *name)
{
    /* To sendmail these would begin an option and a file's path. */
    if (*name == '-' || *name == '/' || strlen(name) > LONGEST_NAME)
        return false;

    text_list atoms = text_split(arena, name, '.');

    EACH (atom, atoms)
        if (!is_made_of(atom, name_characters))
            return false;
    return true;
}

static bool is_domain(struct arena *arena, const char *domain)
{
    text_list labels = text_split(arena, domain, '.');

    EACH (label, labels)
        if (!is_made_of(label, label_characters) || strlen(label) > LONGEST_LABEL ||
            *label == '-' || text_ends(label, "-"))
            return false;
    return true;
}

/* NULL if nothing is wrong. */
static const char *fault_in(struct arena *arena, const char *address)
{
    const char *at = strchr(address, '@');

    if (strlen(address) > LONGEST_ADDRESS)
        return "it is too long";
    if (!at || at == address || !at[1] || strchr(at + 1, '@'))
        return "write one address, such as ann@example.org";
    if (!is_name(arena, arena_copy(arena, address, (size_t)(at - address))))
        return "the part before the @ cannot be used";
    if (!is_domain(arena, at + 1))
        return "the part after the @ is not a domain";
    return NULL;
}

const char *address_parse(struct arena *arena, const char *text, struct error *err)
{
    const char *address = text_lower(arena, text_trim(arena, text));

    if (*address == '<' && text_ends(address, ">"))
        address = arena_copy(arena, address + 1, strlen(address) - 2);
    if (text_starts(address, "mailto:"))
        address += strlen("mailto:");

    const char *fault = fault_in(arena, address);

    if (fault)
        return fail_null(err, "\"%s\" is not a mail address: %s",
                         text_excerpt(arena, text, LONGEST_SHOWN), fault);
    return address;
}
