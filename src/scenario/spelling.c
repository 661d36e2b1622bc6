/* From what a spreadsheet wrote in a cell to the value that was meant. */
#include "scenario/sheet.h"

#include "base/text.h"

#include <string.h>

enum { MOST_LISTED = 2000000 };

static const char digits[] = "0123456789";

char spelling_decimal_mark(const char *cell)
{
    const char *mark = cell + strspn(cell, digits);

    if (mark == cell || (*mark != '.' && *mark != ','))
        return 0;

    size_t decimals = strspn(mark + 1, digits);

    if (!decimals || mark[1 + decimals] || (decimals == 3 && *cell != '0' && mark - cell <= 3))
        return 0;
    return *mark;
}

char spelling_doubtful_mark(const char *cell)
{
    const char *mark = cell + strspn(cell, digits);

    if (mark == cell || (*mark != '.' && *mark != ',') || spelling_decimal_mark(cell) ||
        strspn(mark + 1, digits) != 3 || mark[4])
        return 0;
    return *mark;
}

static bool parts_thousands(int32_t character)
{
    return character == ',' || character == '.' || character_is_quote(character) ||
           (character && character_is_space(character));
}

/* Without what parts its thousands, as in "2,000" or "2 000,5", and with a point for a comma. */
static const char *plain_number(struct arena *arena, const char *text)
{
    struct buffer out = {.arena = arena};
    size_t run = strspn(text, digits);
    bool may_group = run >= 1 && run <= 3 && *text != '0' && !strpbrk(text, "eE");
    int32_t first = 0;

    buffer_add(&out, text, run);
    for (text += run; may_group; text += 3) {
        const char *group = text;
        int32_t separator = text_next(&group);

        first = first ? first : separator;
        if (separator != first || !parts_thousands(separator) || strspn(group, digits) != 3)
            break;
        buffer_add(&out, group, 3);
        text = group;
    }
    if (*text == ',') {
        buffer_add_char(&out, '.');
        text++;
    }
    buffer_add_text(&out, text);
    return buffer_text(&out);
}

/* "1,500" may be one and a half where fractions are allowed, and "2.000" may be two anywhere. */
static bool is_ambiguous(const struct spelling *spelling, const struct field *field,
                         const char *text)
{
    char mark = spelling_doubtful_mark(text);

    if (!mark || (spelling->decimal_mark && spelling->decimal_mark != mark))
        return false;
    return field->type == FIELD_FIXED || text_ends(text, ".000");
}

/* Also 1.2505E+03, which is read as 12505 and then scaled. */
static bool parse_number(struct arena *arena, const char *text, fixed *number)
{
    size_t whole = strspn(text, digits);
    const char *fraction = text + whole + (text[whole] == '.');
    size_t decimals = strspn(fraction, digits);
    const char *rest = fraction + decimals;
    int exponent;

    if (*rest != 'E' && *rest != 'e')
        return whole && fixed_parse(text, number);
    if (!text_to_int(rest + 1, -9, 9, &exponent) ||
        !fixed_parse(arena_printf(arena, "%.*s%.*s", (int)whole, text, (int)decimals, fraction),
                     number))
        return false;
    for (exponent -= (int)decimals; exponent > 0 && *number < fixed_of(INT32_MAX); exponent--)
        *number *= 10;
    for (; exponent < 0 && *number % 10 == 0; exponent++)
        *number /= 10;
    return !exponent;
}

static bool number_value(struct spelling *spelling, const struct field *field, const char *cell,
                         struct value *value, struct error *err)
{
    const char *size = cell;
    int32_t sign = text_next(&size);

    if (sign != '+' && !character_is_dash(sign))
        size = cell;

    const char *plain = plain_number(spelling->arena, size);
    fixed number;

    if (is_ambiguous(spelling, field, size))
        return fail(err, "\"%s\" could be thousands or a fraction; write %s, or use fewer decimals",
                    cell, plain);
    if (!parse_number(spelling->arena, plain, &number))
        return fail(err, "expected %s, not \"%s\"",
                    field->type == FIELD_WHOLE ? "a whole number"
                                               : "a number with at most three decimals",
                    text_excerpt(spelling->arena, cell, LONGEST_NAME));
    *value = value_fixed(character_is_dash(sign) ? -number : number);
    return true;
}

/* A spreadsheet takes 0101 for a number, and saves 101, 101.0 or 1,001. NULL if it is no label. */
static const char *cell_label(struct spelling *spelling, const char *cell)
{
    const struct map *map = &spelling->setting->map;
    fixed number;

    if (map_find(map, cell) != NOWHERE)
        return cell;
    if (!fixed_parse(plain_number(spelling->arena, cell), &number) || number % FIXED_ONE)
        return NULL;
    return map_label(map,
                     map_find(map, arena_printf(spelling->arena, "%0*lld", (int)map->label_size - 1,
                                                (long long)(number / FIXED_ONE))));
}

/* A spreadsheet saves a truth in its own language. */
static bool truth_value(struct arena *arena, const char *cell, struct value *value,
                        struct error *err)
{
    static const char *const pairs[][2] = {{"false", "true"},
                                           {"no", "yes"},
                                           {"0", "1"},
                                           {"n", "y"},
                                           {"-", "x"},
                                           {"falsch", "wahr"},
                                           {"faux", "vrai"},
                                           {"falso", "vero"},
                                           {"falso", "verdadero"},
                                           {"onwaar", "waar"},
                                           {"falso", "verdadeiro"}};
    const char *word = text_lower(arena, cell);

    for (int i = 0; i < COUNT_OF(pairs); i++) {
        *value = value_bool(text_equal(word, pairs[i][true]));
        if (value->number || text_equal(word, pairs[i][false]))
            return true;
    }
    return fail(err, "expected true or false, or yes or no, not \"%s\"",
                text_excerpt(arena, cell, LONGEST_NAME));
}

static const char *choice_name(struct arena *arena, const struct field *field, const char *cell)
{
    for (const char *const *choice = field->choices; *choice; choice++)
        if (text_equal(text_lower(arena, *choice), text_lower(arena, cell)))
            return *choice;
    return NULL;
}

/* In the letter case that the rules give it. An exact name comes before one that is typed alike. */
static const char *type_name(struct spelling *spelling, const char *cell)
{
    struct arena *arena = spelling->arena;

    if (!spelling->types.used) {
        EACH (type, spelling->setting->rules.units)
            index_put(arena, &spelling->types, text_fold(arena, type.name), type.name);
        EACH (type, spelling->setting->rules.units)
            index_put(arena, &spelling->types, type.name, type.name);
    }

    const char *name = index_get(&spelling->types, cell);

    return name ? name : index_get(&spelling->types, text_fold(arena, cell));
}

/* NULL unless the field takes names of which this is one. */
static const char *proper_name(struct spelling *spelling, const struct field *field,
                               const char *cell)
{
    if (field->type == FIELD_CELL)
        return cell_label(spelling, cell);
    if (field->type == FIELD_NAME)
        return text_normalise(spelling->arena, cell);
    if (field->type == FIELD_CHOICE)
        return choice_name(spelling->arena, field, cell);
    return field->type == FIELD_UNIT_TYPE ? type_name(spelling, cell) : NULL;
}

bool spelling_value(struct spelling *spelling, const struct field *field, const char *cell,
                    struct value *value, struct error *err)
{
    *value = value_text(NULL);
    if (!*cell)
        return true;
    if (field->type == FIELD_BOOL)
        return truth_value(spelling->arena, cell, value, err);
    if (field->type == FIELD_WHOLE || field->type == FIELD_FIXED)
        return number_value(spelling, field, cell, value, err);

    const char *name = proper_name(spelling, field, cell);

    *value = value_text(name ? name : cell);
    return true;
}

/* The text up to the next of `separators`, which it steps over. A space stands for any blank. */
static const char *next_part(struct arena *arena, const char **text, const char *separators)
{
    const char *start = *text;
    const char *end = start;

    for (int32_t character; (character = text_next(text)); end = *text)
        if (character_is_space(character) ? strchr(separators, ' ') != NULL
                                          : character < 0x80 && strchr(separators, character))
            break;
    return end == start ? "" : text_strip(arena, arena_copy(arena, start, (size_t)(end - start)));
}

/* A text is parted no further than it takes to get names, so "1,001" and "light foot" are one. */
static bool add_parts(struct spelling *spelling, const struct field *element, const char *text,
                      int depth, cJSON *list, struct error *err)
{
    static const char *const between_names[] = {",;", " ", NULL};
    static const char *const between_cells[] = {" ;", ",", NULL};
    const char *separators = (element->type == FIELD_CELL ? between_cells : between_names)[depth];
    struct value value;

    if (!*text)
        return true;
    if (separators && !proper_name(spelling, element, text)) {
        while (*text)
            if (!add_parts(spelling, element, next_part(spelling->arena, &text, separators),
                           depth + 1, list, err))
                return false;
        return true;
    }
    if (++spelling->listed > MOST_LISTED)
        return fail(err, "the lists of one file have at most %d entries together", MOST_LISTED);
    if (!spelling_value(spelling, element, text, &value, err))
        return false;
    value_add_to_json(list, NULL, value);
    return true;
}

bool spelling_list(struct spelling *spelling, const struct field *element, const char *text,
                   cJSON *list, struct error *err)
{
    return add_parts(spelling, element, text, 0, list, err);
}
