/* line.supply and line.comms: who reaches what. */
#include "engine/lines/network.h"

#include "engine/lines/contact.h"

/* The sources of one kind, and by cell the first of them there. */
struct offer {
    int_list cells;
    struct index at;
};

static void offer_add(struct turn *turn, struct offer *offer, struct source source)
{
    if (index_get_number(&offer->at, source.at))
        return;

    struct source *kept = NEW(turn->arena, struct source);

    *kept = source;
    index_put_number(turn->arena, &offer->at, source.at, kept);
    list_add(turn->arena, &offer->cells, source.at);
}

static int cell_of(const struct mouth *mouth)
{
    return mouth->marcher->force->at;
}

/* By the last trace. No line leaves a siege, so that the besieged have only what is with them. */
static int origin_for(const struct turn *turn, const struct mouth *mouth)
{
    int origin = contact_origin(turn, cell_of(mouth));

    return mouth->marcher->force->besieged && origin != cell_of(mouth) ? NOWHERE : origin;
}

/* Those who have no source yet take the nearest of these; any others learn if they are rooted. */
static void serve(struct turn *turn, mouth_list *wanting, const struct offer *offer, int range)
{
    int kept = 0;

    if (!wanting->count || !offer->cells.count)
        return;
    contact_trace(turn, offer->cells, range);
    EACH (mouth, *wanting) {
        const struct source *source = index_get_number(&offer->at, origin_for(turn, mouth));

        if (source && !mouth->source.kind)
            mouth->source = *source;
        mouth->rooted = source && source->rooted;
        if (!mouth->rooted)
            wanting->at[kept++] = mouth;
    }
    wanting->count = kept;
}

/* ammo.resupply: from the arsenals outward, each city or depot that is reached reaches on. */
static void trace_chain(struct turn *turn, struct network *network)
{
    const struct setting *setting = turn->world->setting;
    int_list links = {0};
    int_list waiting = {0};

    EACH (cell, network->cities) {
        bool arsenal = place_is_arsenal(setting, network->side, turn->map->cells[cell].place);
        int_list *list = arsenal ? &links : &waiting;

        list_add(turn->arena, list, cell);
    }
    EACH (cell, network->depots)
        list_add(turn->arena, &waiting, cell);
    contact_trace(turn, (int_list){0}, 0);
    while (links.count) {
        int kept = 0;

        EACH (cell, links)
            index_put_number(turn->arena, &network->chained, cell, network);
        if (waiting.count)
            contact_extend(turn, links, turn->rules->lines.reach.chain);
        links.count = 0;
        EACH (cell, waiting) {
            if (contact_origin(turn, cell) == NOWHERE)
                waiting.at[kept++] = cell;
            else
                list_add(turn->arena, &links, cell);
        }
        waiting.count = kept;
    }
}

/* What a side's units can draw on. Each of these pairs is without ammunition, then with it. */
struct market {
    struct offer cities[2];
    struct offer depots;
    struct offer corps[2];  /* HQs that have a source */
    struct offer wagons[2]; /* HQs that have only their stock */
};

static void offer_places(struct turn *turn, const struct network *network, struct market *market)
{
    EACH (cell, network->cities) {
        bool arms = index_get_number(&network->chained, cell);

        offer_add(turn, &market->cities[arms],
                  (struct source){SOURCE_CITY, cell, NULL, arms, true});
    }
    EACH (cell, network->depots) {
        struct depot *depot = index_get_number(&turn->world->depot_at, cell);

        if (depot->supply)
            offer_add(turn, &market->depots,
                      (struct source){SOURCE_DEPOT, cell, &depot->supply, true, true});
    }
}

/* What a corps HQ passes on: its source's supply if it has one, and else its own stock. */
static void offer_corps(struct turn *turn, struct mouth *hq, struct market *market)
{
    struct unit *unit = hq->unit;
    bool loaded = unit->supply && !unit->provisions;
    struct source source = {SOURCE_CORPS, cell_of(hq), hq->source.stock, hq->source.arms || loaded,
                            hq->rooted};

    /* While the ammunition comes out of its own wagons, so does the rest. */
    if (!hq->rooted || (loaded && !hq->source.arms))
        source.stock = &unit->supply;
    if (!hq->rooted && !unit->supply)
        return;
    offer_add(turn, hq->rooted ? &market->corps[source.arms] : &market->wagons[source.arms],
              source);
    if (!hq->rooted)
        hq->source = source;
}

static mouth_list mouths_ashore(struct turn *turn, const struct network *network, bool corps_hqs)
{
    mouth_list mouths = {0};

    EACH (mouth, network->mouths)
        if (!mouth->marcher->force->aboard && unit_is_corps_hq(mouth->unit) == corps_hqs)
            list_add(turn->arena, &mouths, mouth);
    return mouths;
}

/* Whatever has ammunition comes first, and then whatever cannot run out. */
static void trace_supply(struct turn *turn, const struct network *network)
{
    const struct reach_rules *reach = &turn->rules->lines.reach;
    mouth_list wanting = mouths_ashore(turn, network, true);
    struct market market = {0};

    offer_places(turn, network, &market);
    serve(turn, &wanting, &market.cities[true], reach->wagons);
    serve(turn, &wanting, &market.depots, reach->depot);
    serve(turn, &wanting, &market.cities[false], reach->wagons);
    wanting = mouths_ashore(turn, network, true);
    EACH (hq, wanting)
        offer_corps(turn, hq, &market);
    wanting = mouths_ashore(turn, network, false);
    serve(turn, &wanting, &market.cities[true], reach->city);
    serve(turn, &wanting, &market.corps[true], reach->corps);
    serve(turn, &wanting, &market.depots, reach->depot);
    serve(turn, &wanting, &market.wagons[true], reach->corps);
    serve(turn, &wanting, &market.cities[false], reach->city);
    serve(turn, &wanting, &market.corps[false], reach->corps);
    serve(turn, &wanting, &market.wagons[false], reach->corps);
}

/* Those of `mouths` that a line from `posts` reaches have communications. Gives their cells. */
static int_list relay(struct turn *turn, int_list posts, mouth_list mouths, int range)
{
    int_list reached = {0};

    contact_trace(turn, posts, range);
    EACH (mouth, mouths) {
        if (origin_for(turn, mouth) != NOWHERE) {
            mouth->comms = true;
            list_add(turn->arena, &reached, cell_of(mouth));
        }
    }
    return reached;
}

static void trace_comms(struct turn *turn, const struct network *network)
{
    const struct reach_rules *reach = &turn->rules->lines.reach;
    mouth_list others = mouths_ashore(turn, network, false);
    int_list posts = {0};

    if (!reach->dispatches) {
        EACH (mouth, network->mouths)
            mouth->comms = true;
        return;
    }
    EACH (mouth, others) {
        mouth->comms = unit_is_army_hq(mouth->unit);
        if (mouth->comms)
            list_add(turn->arena, &posts, cell_of(mouth));
    }
    posts = relay(turn, posts, mouths_ashore(turn, network, true), reach->dispatches);
    relay(turn, posts, others, reach->couriers);
}

static void enrol(struct turn *turn, struct network *network, struct marcher *marcher)
{
    const struct force *force = marcher->force;

    if (!force->aboard && footing_of(turn, marcher) != ASHORE)
        return;
    EACH (unit, force->units) {
        struct mouth *mouth = NEW(turn->arena, struct mouth);

        *mouth = (struct mouth){marcher, unit, .source.at = NOWHERE};
        if (force->aboard)
            mouth->source = (struct source){.kind = SOURCE_SHIPS, .at = force->at};
        list_add(turn->arena, &network->mouths, mouth);
    }
}

static void share(struct turn *turn, struct network *networks, int owner, int cell, bool city)
{
    int_list allies = turn->world->sides.at[owner]->allies;

    for (int i = 0; i <= allies.count; i++) {
        struct network *network = &networks[i < allies.count ? allies.at[i] : owner];
        int_list *cells = city ? &network->cities : &network->depots;

        list_add(turn->arena, cells, cell);
    }
}

struct network *networks_trace(struct turn *turn)
{
    const struct world *world = turn->world;
    struct network *networks =
        arena_array(turn->arena, (size_t)world->sides.count, sizeof *networks);

    turn_draw_lots(turn);
    EACH (marcher, turn->by_lot)
        enrol(turn, &networks[marcher->force->side], marcher);
    EACH (holding, world->holdings)
        if (holding->owner != NOBODY)
            share(turn, networks, holding->owner, holding->place->at, true);
    EACH (depot, world->depots)
        if (depot->side != NOBODY)
            share(turn, networks, depot->side, depot->at, false);
    EACH (side, world->sides) {
        networks[side->id].side = side;
        contact_survey(turn, (struct passage){.side = side->id});
        trace_chain(turn, &networks[side->id]);
        trace_supply(turn, &networks[side->id]);
        trace_comms(turn, &networks[side->id]);
    }
    return networks;
}
