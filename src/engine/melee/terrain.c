/* terrain.retain, terrain.neutral and terrain.removal: the ground that the two sides choose. */
#include "engine/melee/deeds.h"

struct piece {
    enum camp camp;
    enum ground_kind kind;
    int wish; /* from 0, for the one that its side wants most */
    bool stays;
};

typedef LIST(struct piece) piece_list;

static enum army_kind kind_of(const struct fighter *fighter)
{
    enum troop_type type = fighter->deeds->type;

    if (is_mounted(type))
        return OF_HORSE;
    if (fighter->unit->type->harness.weapon)
        return OF_SHOOTERS;
    return is_close_foot(type) ? OF_CLOSE_FOOT : OF_LOOSE_FOOT;
}

/* By the kind of troops that has most of its strength. */
static ground_list wishes_of(const struct fray *fray, enum camp camp)
{
    fixed strength[ARMY_KINDS] = {0};
    enum army_kind most = OF_HORSE;

    EACH (fighter, fray->board->fighters)
        if (fighter->camp == camp && fighter->deeds->type)
            strength[kind_of(fighter)] += unit_strength(fighter->unit);
    for (enum army_kind kind = OF_HORSE; kind < ARMY_KINDS; kind++)
        most = strength[kind] > strength[most] ? kind : most;
    return strength[most] ? rules_of(fray)->terrain.by[most] : (ground_list){0};
}

/* By turns, and the defenders first. */
static piece_list offer(const struct fray *fray)
{
    ground_list wishes[] = {
        [ATTACKERS] = wishes_of(fray, ATTACKERS), [DEFENDERS] = wishes_of(fray, DEFENDERS)};
    piece_list pieces = {0};

    for (int wish = 0; wish < MAX(wishes[ATTACKERS].count, wishes[DEFENDERS].count); wish++)
        for (enum camp camp = DEFENDERS; camp >= ATTACKERS; camp--)
            if (wish < wishes[camp].count)
                list_add(fray->board->arena, &pieces,
                         (struct piece){camp, wishes[camp].at[wish], .wish = wish});
    return pieces;
}

static event_list tell_of(struct fray *fray, const char *rule, const struct piece *piece)
{
    event_list events = tell_all(fray, rule);
    int side = head_of_camp(fray, piece->camp)->force->side;

    EACH (event, events) {
        note(fray->turn, event, "kind", value_text(ground_names[piece->kind]));
        note_side(fray->turn, event, "whose", side);
        note(fray->turn, event, "ours",
             value_bool(standing_between(fray->turn, event->side, side) == ALLIED));
    }
    return events;
}

static void dice_for(struct fray *fray, struct piece *piece)
{
    struct turn *turn = fray->turn;
    const struct melee_rules *rules = rules_of(fray);
    const char *rule = rules->options.neutral ? "terrain.neutral" : "terrain.retain";
    bool kept = !piece->wish && !rules->options.neutral && !rules->options.removal;
    int roll =
        kept ? 0 : turn_roll(turn, rule, head_of_camp(fray, piece->camp), rules->terrain.die);
    event_list events = tell_of(fray, rule, piece);

    piece->stays = kept || roll >= rules->terrain.stays;
    EACH (event, events) {
        note(turn, event, "stays", value_bool(piece->stays));
        note_if(turn, event, "kept", kept);
        if (!kept) {
            note(turn, event, "roll", value_whole(roll));
            note(turn, event, "needs", value_whole(rules->terrain.stays));
        }
    }
}

/* A side removes the piece that the other wants most, and none of its own. */
static void remove_one(struct fray *fray, piece_list pieces, enum camp camp)
{
    for (int i = 0; i < pieces.count; i++) {
        if (pieces.at[i].camp != camp && pieces.at[i].stays) {
            pieces.at[i].stays = false;
            tell_of(fray, "terrain.removal", &pieces.at[i]);
            return;
        }
    }
}

/* The country can be chosen, but not a town, a river or an earlier piece; nor a road be drowned. */
static void cover(struct board *board, int column, int row, const struct piece *piece,
                  enum camp *placers)
{
    if (column < 0 || column >= FIELD_SPOTS || row < 0 || row >= FIELD_SPOTS)
        return;

    int spot = spot_at(column, row);
    struct patch *patch = &board->ground.at[spot];
    enum ground_kind kind = piece->kind;

    if (patch->kind > GROUND_MARSH || board->changed[spot])
        return;
    if (kind == GROUND_WATER) {
        patch->water = board->turn->map->counts_as[NO_WATER];
        kind = is_shallow(patch->water) || patch->road ? GROUND_FORD : kind;
        placers[spot] = piece->camp;
    }
    ground_change(board->rules, patch, kind);
    board->changed[spot] = true;
}

/*
 * A side's first piece lies where its centre will fight, and the others to either hand: the
 * defenders' under their line, with any water just before it, and the attackers' before that.
 */
static void lay(struct fray *fray, const struct piece *piece, enum camp *placers)
{
    const int *size = rules_of(fray)->terrain.size;
    enum direction front = is_slanting(fray->front) ? turned(fray->front, 1) : fray->front;
    enum direction hand = turned(front, 2);
    bool water = piece->kind == GROUND_WATER;
    int foremost = (piece->camp == ATTACKERS ? size[1] + 1 : 0) + water;
    int middle = (piece->wish + 1) / 2 * (piece->wish % 2 ? size[0] : -size[0]);

    for (int ahead = foremost; ahead > foremost - (water ? 1 : size[1]); ahead--)
        for (int aside = middle - size[0] / 2; aside < middle - size[0] / 2 + size[0]; aside++)
            cover(fray->board,
                  spot_column(fray->line) + ahead * direction_east(front) +
                      aside * direction_east(hand),
                  spot_row(fray->line) + ahead * direction_south(front) +
                      aside * direction_south(hand),
                  piece, placers);
}

/* A field that the scenario draws is fought over as it is drawn. */
void terrain_choose(struct fray *fray, enum camp placers[SPOTS])
{
    const struct melee_options *options = &rules_of(fray)->options;

    if (!melee_chooses_terrain(rules_of(fray)) ||
        index_get_number(&fray->turn->map->fields, fray->board->at))
        return;

    piece_list pieces = offer(fray);

    for (int i = 0; i < pieces.count; i++)
        dice_for(fray, &pieces.at[i]);
    for (enum camp camp = DEFENDERS; options->removal && camp >= ATTACKERS; camp--)
        remove_one(fray, pieces, camp);
    EACH (piece, pieces)
        if (piece.stays)
            lay(fray, &piece, placers);
}
