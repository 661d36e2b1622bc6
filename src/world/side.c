#include "world/side.h"

#include <limits.h>

const char *const standing_names[] = {"hostile", "neutral", "allied", NULL};
const char *const result_names[] = {"playing", "won", "drawn", "lost", NULL};
const char *const informant_names[] = {"sight", "screen", "scouts", "spies", NULL};
static const char *const incident_names[] = {"summons", "pillage", NULL};

#define KEY .flags = (FIELD_KEY | FIELD_REQUIRED)
#define PLAYED_KEY .flags = (FIELD_KEY | FIELD_REQUIRED | FIELD_PLAYED)
#define NEEDED .flags = FIELD_REQUIRED

/* clang-format off */

const struct record side_record = RECORD(struct side,
    FIELD(struct side, id, FIELD_SIDE, KEY),
    FIELD_AS("political", struct side, morale[POLITICAL], FIELD_WHOLE, .most = MOST_MORALE),
    FIELD_AS("military", struct side, morale[MILITARY], FIELD_WHOLE, .most = MOST_MORALE),
    FIELD(struct side, treasury, FIELD_FIXED, .most = MOST_MONEY),
    FIELD(struct side, recruits, FIELD_WHOLE, .most = INT_MAX),
    FIELD(struct side, laurels, FIELD_FIXED, .most = MOST_LAURELS),
    FIELD(struct side, yielded, FIELD_FIXED, .most = MOST_LAURELS),
    FIELD(struct side, offers_draw, FIELD_BOOL),
    FIELD(struct side, dissolved, FIELD_BOOL),
    FIELD(struct side, result, FIELD_CHOICE, .choices = result_names),
    FIELD(struct side, briefing, FIELD_TEXT));

const struct record relation_record = RECORD(struct relation,
    FIELD(struct relation, side, FIELD_SIDE, KEY),
    FIELD(struct relation, other, FIELD_SIDE, KEY),
    FIELD(struct relation, standing, FIELD_CHOICE, .choices = standing_names, NEEDED));

const struct record morale_change_record = RECORD(struct morale_change,
    FIELD(struct morale_change, side, FIELD_SIDE, PLAYED_KEY),
    FIELD(struct morale_change, number, FIELD_WHOLE, .most = INT_MAX, PLAYED_KEY),
    FIELD(struct morale_change, turn, FIELD_WHOLE, .least = -100000, .most = INT_MAX),
    FIELD(struct morale_change, track, FIELD_CHOICE, .choices = morale_track_names, NEEDED),
    FIELD(struct morale_change, change, FIELD_WHOLE, .least = -MOST_MORALE, .most = MOST_MORALE, NEEDED),
    FIELD(struct morale_change, cause, FIELD_NAME),
    FIELD(struct morale_change, at, FIELD_CELL));

const struct record sighting_record = RECORD(struct sighting,
    FIELD(struct sighting, side, FIELD_SIDE, KEY),
    FIELD(struct sighting, at, FIELD_CELL, KEY),
    FIELD(struct sighting, seen, FIELD_WHOLE, .most = INT_MAX),
    FIELD(struct sighting, chit, FIELD_TEXT),
    FIELD(struct sighting, whose, FIELD_SIDE),
    FIELD(struct sighting, estimate, FIELD_FIXED, .most = INT_MAX),
    FIELD(struct sighting, place, FIELD_BOOL),
    FIELD(struct sighting, place_owner, FIELD_SIDE),
    FIELD(struct sighting, depot_owner, FIELD_SIDE),
    FIELD(struct sighting, track, FIELD_BOOL),
    FIELD(struct sighting, track_owner, FIELD_SIDE),
    FIELD(struct sighting, wrecked, FIELD_BOOL),
    FIELD(struct sighting, devastated, FIELD_BOOL));

const struct record identified_record = RECORD(struct identified,
    FIELD(struct identified, side, FIELD_SIDE, KEY),
    FIELD(struct identified, id, FIELD_NAME, KEY),
    FIELD(struct identified, whose, FIELD_SIDE, NEEDED),
    FIELD(struct identified, type, FIELD_UNIT_TYPE, NEEDED),
    FIELD(struct identified, seen, FIELD_WHOLE, .most = INT_MAX),
    FIELD(struct identified, source, FIELD_CHOICE, .choices = informant_names),
    FIELD(struct identified, at, FIELD_CELL, .flags = FIELD_QUIET),
    FIELD(struct identified, army, FIELD_NAME, .flags = FIELD_QUIET),
    FIELD_AS("class", struct identified, training, FIELD_CHOICE, .choices = class_names, .flags = FIELD_QUIET),
    FIELD(struct identified, men, FIELD_WHOLE, .most = MOST_MEN, .flags = FIELD_QUIET),
    FIELD(struct identified, half, FIELD_BOOL, .flags = FIELD_QUIET),
    FIELD(struct identified, status, FIELD_CHOICE, .choices = status_names, .flags = FIELD_QUIET));

const struct record holding_record = RECORD(struct holding,
    FIELD_AS("id", struct holding, place, FIELD_PLACE, KEY),
    FIELD(struct holding, owner, FIELD_SIDE),
    FIELD(struct holding, besieger, FIELD_SIDE, .flags = FIELD_QUIET),
    FIELD(struct holding, siege, FIELD_WHOLE, .most = INT_MAX, .flags = FIELD_QUIET),
    FIELD(struct holding, levied, FIELD_FIXED, .most = INT_MAX, .flags = FIELD_QUIET));

const struct record incident_record = RECORD(struct incident,
    FIELD(struct incident, side, FIELD_SIDE, KEY),
    FIELD(struct incident, kind, FIELD_CHOICE, .choices = incident_names, KEY),
    FIELD(struct incident, at, FIELD_CELL, KEY),
    FIELD(struct incident, turn, FIELD_WHOLE, .most = INT_MAX));

/* clang-format on */

enum standing side_standing(const struct side *side, int other)
{
    if (other == side->id || other == NOBODY)
        return other == NOBODY ? NEUTRAL : ALLIED;

    const struct relation *relation = index_get_number(&side->relations, other);

    return relation ? relation->standing : HOSTILE;
}

fixed side_stacking(const struct side *side)
{
    fixed stacking = 0;

    EACH (force, side->forces)
        stacking += force_stacking(force);
    return stacking;
}

int side_next_summons(const struct setting *setting, const struct side *side, int cell)
{
    EACH (incident, side->incidents)
        if (incident->kind == INCIDENT_SUMMONS && incident->at == cell)
            return incident->turn + setting_turns_in(setting, setting->rules.city.summons.months);
    return 0;
}

bool side_knows_friendly_place(const struct side *side, int cell)
{
    const struct sighting *sighting = side_sighting(side, cell);

    return sighting && sighting->place && side_standing(side, sighting->place_owner) == ALLIED;
}

bool side_knows_enemy_at(const struct side *side, int cell)
{
    const struct sighting *sighting = side_sighting(side, cell);

    return sighting && sighting->chit && side_standing(side, sighting->whose) == HOSTILE;
}

bool sighting_shows(const struct sighting *sighting, const struct identified *known)
{
    return sighting->chit && known->type->arm == ARM_HQ && !known->army &&
           known->at == sighting->at && known->seen == sighting->seen &&
           known->whose == sighting->whose;
}

text_list side_hqs_in(struct arena *arena, const struct side *side, const struct sighting *sighting)
{
    text_list ids = {0};

    EACH (known, side->identified)
        if (sighting_shows(sighting, known))
            list_add(arena, &ids, known->id);
    return ids;
}

bool sighting_is_blank(const struct sighting *sighting)
{
    return !sighting->chit && !sighting->place && sighting->depot_owner == NOBODY &&
           !sighting->devastated && !sighting->track;
}
