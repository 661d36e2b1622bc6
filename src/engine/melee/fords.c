/* river.fords: where a moderate or major river can be crossed in this battle. */
#include "engine/melee/deeds.h"

#include "base/text.h"

enum {
    WIDEST = 3,            /* a longer run of water is the river's length, and not its width */
    FOR_A_DEAD_END = 1000, /* these are judgement and no rules */
    FOR_A_WADER = 2000,
    PER_NEIGHBOUR = 3,
};

/* One spot of a river's length: the water from bank to bank. */
struct stretch {
    int first;
    int step;
    int width;
    bool ford;
};

struct river {
    LIST(struct stretch) stretches;
    enum water water;
    enum camp placer;
};

/* A bridge stays, and so does a ford that the scenario has drawn. */
static bool is_diced_for(const struct board *board, const enum camp *placers, int spot)
{
    const struct patch *patch = &board->ground.at[spot];
    bool drawn = index_get_number(&board->turn->map->fields, board->at) && !placers[spot];

    return (patch->water == WATER_MODERATE || patch->water == WATER_MAJOR) && !patch->road &&
           !(drawn && patch->kind == GROUND_FORD);
}

static struct stretch run_through(const bool *left, int spot, int step)
{
    struct stretch run = {spot, step, .width = 1};

    for (; left[run.first - step]; run.first -= step)
        run.width++;
    while (left[run.first + run.width * step])
        run.width++;
    return run;
}

/* Takes out of `left` the river that runs through the spot, under its bridges too. */
static struct river follow(const struct board *board, bool *left, int source)
{
    struct river river = {0};
    bool seen[SPOTS] = {false};
    int_list course = {0};

    seen[source] = true;
    list_add(board->arena, &course, source);
    for (int i = 0; i < course.count; i++) {
        for (int way = 0; way < DIRECTIONS; way++) {
            int next = course.at[i] + spot_steps[way];

            if (!seen[next] && board->ground.at[next].water >= WATER_MODERATE)
                list_add(board->arena, &course, next);
            seen[next] = true;
        }
    }

    bool whole[SPOTS];

    for (int spot = 0; spot < SPOTS; spot++)
        whole[spot] = left[spot];
    EACH (spot, course) {
        if (!left[spot])
            continue;

        bool southward = run_through(whole, spot, spot_steps[SOUTH]).width <=
                         run_through(whole, spot, spot_steps[EAST]).width;
        struct stretch stretch = run_through(left, spot, spot_steps[southward ? SOUTH : EAST]);

        if (stretch.width > WIDEST)
            stretch = (struct stretch){spot, stretch.step, .width = 1};
        for (int i = 0; i < stretch.width; i++)
            left[stretch.first + i * stretch.step] = false;
        river.water = MAX(river.water, board->ground.at[spot].water);
        list_add(board->arena, &river.stretches, stretch);
    }
    return river;
}

static bool is_dry(const struct board *board, int spot)
{
    return board->ground.at[spot].cost && !board->ground.at[spot].water;
}

/*
 * The defenders want their fords close together, before their line. The attackers want theirs far
 * from those, to stretch it. Either wants one that leads somewhere, and first any that is in use.
 */
static int64_t demerit(const struct fray *fray, const struct river *river, struct stretch stretch,
                       enum camp camp)
{
    const struct board *board = fray->board;
    int64_t score = spot_distance(stretch.first, fray->line ? fray->line : MIDDLE_SPOT);

    EACH (other, river->stretches)
        if (other.ford && camp == ATTACKERS && spot_distance(other.first, stretch.first) == 1)
            score += PER_NEIGHBOUR;
    if (!is_dry(board, stretch.first - stretch.step) ||
        !is_dry(board, stretch.first + stretch.width * stretch.step))
        score += FOR_A_DEAD_END;
    for (int i = 0; i < stretch.width; i++)
        score -= board->on[stretch.first + i * stretch.step].count ? FOR_A_WADER : 0;
    return score * LOTS + board->lots[stretch.first];
}

static const char *place_ford(const struct fray *fray, struct river *river, enum camp camp)
{
    int64_t least = INT64_MAX;
    int best = 0;

    for (int i = 0; i < river->stretches.count; i++) {
        struct stretch stretch = river->stretches.at[i];
        int64_t score = stretch.ford ? INT64_MAX : demerit(fray, river, stretch, camp);

        if (score < least) {
            least = score;
            best = i;
        }
    }
    river->stretches.at[best].ford = true;
    return spot_label(river->stretches.at[best].first);
}

static void lay(struct board *board, const struct river *river)
{
    EACH (stretch, river->stretches) {
        for (int i = 0; i < stretch.width; i++) {
            int spot = stretch.first + i * stretch.step;

            ground_change(board->rules, &board->ground.at[spot],
                          stretch.ford ? GROUND_FORD : GROUND_WATER);
            board->changed[spot] = true;
        }
    }
}

static void sound(struct fray *fray, struct river *river)
{
    struct turn *turn = fray->turn;
    const struct water_rules *rules = &rules_of(fray)->water;
    int length = river->stretches.count;
    int least = (int)div_up((int64_t)length * rules->least[0], rules->least[1]);
    enum camp camps[] = {river->placer, river->placer == ATTACKERS ? DEFENDERS : ATTACKERS};
    text_list rolls = {0};
    text_list spots = {0};
    int found = 0;

    for (int i = 0; i < length; i++) {
        int roll = turn_roll(turn, "river.fords", head_of_camp(fray, river->placer), rules->die);

        found += roll <= rules->fords;
        list_add(turn->arena, &rolls, arena_printf(turn->arena, "%d", roll));
    }
    for (int i = 0; i < MAX(found, least); i++) {
        const char *spot = place_ford(fray, river, camps[i % 2]);

        list_add(turn->arena, &spots, spot);
    }
    lay(fray->board, river);

    event_list events = tell_all(fray, "river.fords");

    EACH (event, events) {
        note(turn, event, "water", value_text(water_names[river->water]));
        note(turn, event, "length", value_whole(length));
        note(turn, event, "rolls", value_words(text_join(turn->arena, rolls, " ")));
        note(turn, event, "found", value_whole(found));
        note(turn, event, "least", value_whole(least));
        note(turn, event, "fords", value_whole(spots.count));
        note(turn, event, "spots", value_words(text_join(turn->arena, spots, " ")));
        note_side(turn, event, "whose", head_of_camp(fray, river->placer)->force->side);
        note(turn, event, "placed", value_whole((spots.count + 1) / 2));
    }
}

void fords_find(struct fray *fray, const enum camp placers[SPOTS])
{
    bool left[SPOTS] = {false};

    if (!rules_of(fray)->options.fords)
        return;
    EACH_SPOT (spot)
        left[spot] = is_diced_for(fray->board, placers, spot);
    EACH_SPOT (spot) {
        if (!left[spot])
            continue;

        struct river river = follow(fray->board, left, spot);

        river.placer = placers[spot] ? placers[spot] : DEFENDERS;
        sound(fray, &river);
    }
}
