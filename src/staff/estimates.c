/* What the bot makes of its scouts' and spies' reports, where they tell more than a chit. */
#include "staff/council.h"

#include "base/text.h"

enum {
    LIST_GOOD_FOR = 3, /* turns, after which a list of an army's units is out of date */
    TO_BREACH = 175,   /* percent: how much stronger defenders seem behind fortifications */
};

static fixed strength_of(const struct identified *known)
{
    const struct unit unit = {.type = known->type,
                              .half = known->half,
                              .men = known->men ? known->men : known->type->men};

    return unit_strength(&unit);
}

fixed behind_works(fixed strength)
{
    return strength * TO_BREACH / 100;
}

bool is_listed(const struct council *council, const struct identified *hq)
{
    EACH (known, council->side->identified)
        if (text_equal(known->army, hq->id) && council->view->turn - known->seen < LIST_GOOD_FOR)
            return true;
    return false;
}

static fixed listed_strength(const struct council *council, const struct identified *hq)
{
    fixed strength = 0;

    EACH (known, council->side->identified)
        strength += text_equal(known->army, hq->id) ? strength_of(known) : 0;
    return strength;
}

bool is_scouted(const struct council *council, int cell)
{
    EACH (known, council->side->identified)
        if (known->at == cell && known->source == FROM_SCOUTS &&
            council->view->turn - known->seen < LIST_GOOD_FOR)
            return true;
    return false;
}

/* A garrison that nobody has looked at may have the strongest that the rules know. */
static fixed suspected_works(const struct council *council, const struct sighting *sighting)
{
    const struct place *place = council->setting->map.cells[sighting->at].place;
    fixed strongest = 0;

    if (!place || place->first_owner != sighting->whose || is_scouted(council, sighting->at))
        return 0;
    EACH (type, council->rules->units)
        if (type.arm == ARM_FORTIFICATION)
            strongest = MAX(strongest, type.strength);
    return strongest;
}

struct estimate estimate_enemy(const struct council *council, const struct sighting *sighting,
                               fixed by_chit)
{
    bool complete = is_scouted(council, sighting->at);
    bool concealed = false;
    bool armies = false;
    fixed troops = 0;
    fixed works = 0;

    EACH (known, council->side->identified) {
        if (known->at != sighting->at || known->army || known->whose != sighting->whose)
            continue;
        if (known->type->arm == ARM_FORTIFICATION) {
            works += strength_of(known);
        } else if (known->type->arm != ARM_HQ) {
            troops += strength_of(known);
        } else if (known->seen == sighting->seen) {
            troops += listed_strength(council, known);
            concealed = concealed || !is_listed(council, known);
            armies = true;
        }
    }
    if (concealed || !(complete || armies))
        troops = MAX(troops, by_chit);

    /* An army shows its HQ, and troops that have none attack one by one. */
    struct estimate estimate = {council->rules->armies.conceal && !armies ? troops / 2 : troops,
                                troops};

    if (works)
        estimate.at_home = behind_works(troops + works);
    else
        estimate.at_home += suspected_works(council, sighting);
    return estimate;
}
