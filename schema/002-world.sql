-- Each campaign's present world. The columns are the fields of the records in src/world/, by the
-- same names. Cells are labels, and sides, places and forces are ids.

CREATE TABLE sides (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id TEXT NOT NULL,
    political INTEGER NOT NULL CHECK (political >= 0),
    military INTEGER NOT NULL CHECK (military >= 0),
    treasury REAL NOT NULL CHECK (treasury >= 0),
    recruits INTEGER NOT NULL CHECK (recruits >= 0),
    laurels REAL NOT NULL CHECK (laurels >= 0),
    yielded REAL NOT NULL CHECK (yielded >= 0), -- what its losses have earned its enemies
    offers_draw INTEGER NOT NULL CHECK (offers_draw IN (0, 1)),
    dissolved INTEGER NOT NULL CHECK (dissolved IN (0, 1)),
    result TEXT NOT NULL CHECK (result IN ('playing', 'won', 'drawn', 'lost')),
    briefing TEXT,
    PRIMARY KEY (campaign, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE relations (
    campaign INTEGER NOT NULL,
    side TEXT NOT NULL,
    other TEXT NOT NULL CHECK (other <> side),
    standing TEXT NOT NULL CHECK (standing IN ('hostile', 'neutral', 'allied')),
    PRIMARY KEY (campaign, side, other),
    FOREIGN KEY (campaign, side) REFERENCES sides ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE TABLE morale_history (
    campaign INTEGER NOT NULL,
    side TEXT NOT NULL,
    number INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    track TEXT NOT NULL CHECK (track IN ('political', 'military')),
    change INTEGER NOT NULL,
    cause TEXT NOT NULL,
    at TEXT,
    PRIMARY KEY (campaign, side, number),
    FOREIGN KEY (campaign, side) REFERENCES sides ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE TABLE places (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id TEXT NOT NULL,
    owner TEXT,
    besieger TEXT,
    siege INTEGER NOT NULL CHECK (siege >= 0),
    levied REAL NOT NULL CHECK (levied >= 0),
    PRIMARY KEY (campaign, id)
) STRICT, WITHOUT ROWID;

-- The last turn in which a side summoned or pillaged a cell.
CREATE TABLE incidents (
    campaign INTEGER NOT NULL,
    side TEXT NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('summons', 'pillage')),
    at TEXT NOT NULL,
    turn INTEGER NOT NULL,
    PRIMARY KEY (campaign, side, kind, at),
    FOREIGN KEY (campaign, side) REFERENCES sides ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE TABLE forces (
    campaign INTEGER NOT NULL,
    id TEXT NOT NULL,
    side TEXT NOT NULL,
    at TEXT NOT NULL,
    stance TEXT NOT NULL,
    task TEXT NOT NULL,
    route TEXT NOT NULL,
    banked REAL NOT NULL CHECK (banked >= 0),
    heading TEXT NOT NULL,
    owed REAL NOT NULL CHECK (owed >= 0), -- MP, for a reconnaissance
    scouting INTEGER NOT NULL CHECK (scouting IN (0, 1)),
    screening INTEGER NOT NULL CHECK (screening IN (0, 1)),
    winded INTEGER NOT NULL CHECK (winded IN (0, 1)),
    arrives INTEGER NOT NULL CHECK (arrives >= 0), -- a reinforcement's turn; 0 once on the map
    aboard TEXT,
    parent TEXT,
    at_sea INTEGER NOT NULL CHECK (at_sea >= 0),
    summoning INTEGER NOT NULL CHECK (summoning IN (0, 1)),
    pillaging INTEGER NOT NULL CHECK (pillaging IN (0, 1)),
    siege TEXT NOT NULL,
    within INTEGER NOT NULL CHECK (within IN (0, 1)),
    besieged INTEGER NOT NULL CHECK (besieged IN (0, 1)),
    laurels REAL NOT NULL CHECK (laurels >= 0),
    supply REAL NOT NULL CHECK (supply >= 0), -- in its packs
    PRIMARY KEY (campaign, id),
    FOREIGN KEY (campaign, side) REFERENCES sides ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX forces_by_side ON forces (campaign, side);

-- A force that is well fed has no row here.
CREATE TABLE attrition_points (
    campaign INTEGER NOT NULL,
    id TEXT NOT NULL, -- the force
    attrition INTEGER NOT NULL CHECK (attrition >= 0),
    short_rations INTEGER NOT NULL DEFAULT 0 CHECK (short_rations IN (0, 1)),
    entered_hungry INTEGER NOT NULL DEFAULT 0 CHECK (entered_hungry IN (0, 1)),
    PRIMARY KEY (campaign, id),
    FOREIGN KEY (campaign, id) REFERENCES forces ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE TABLE units (
    campaign INTEGER NOT NULL,
    id TEXT NOT NULL,
    force TEXT NOT NULL,
    type TEXT NOT NULL,
    half INTEGER NOT NULL CHECK (half IN (0, 1)),
    supply REAL NOT NULL CHECK (supply >= 0), -- a train's
    men INTEGER NOT NULL CHECK (men >= 0),
    loss_order INTEGER NOT NULL,
    rating INTEGER NOT NULL CHECK (rating >= 0), -- a leader's
    raised INTEGER NOT NULL,
    unpaid INTEGER NOT NULL CHECK (unpaid IN (0, 1)),
    markers INTEGER NOT NULL CHECK (markers >= -1), -- an HQ's; -1 where it does not apply
    hq TEXT,                                        -- in an army group, whose army it is in
    class TEXT NOT NULL,
    quality INTEGER NOT NULL,
    morale INTEGER NOT NULL, -- -1 where it does not apply
    ammo INTEGER NOT NULL,   -- likewise
    unsupplied INTEGER NOT NULL,
    morale_class TEXT NOT NULL,
    fatigue_points INTEGER NOT NULL CHECK (fatigue_points >= 0),
    hits INTEGER NOT NULL CHECK (hits >= 0),
    dismounted INTEGER NOT NULL CHECK (dismounted IN (0, 1)),
    spot TEXT,
    facing TEXT NOT NULL,
    loose INTEGER NOT NULL CHECK (loose IN (0, 1)),
    besieged INTEGER NOT NULL CHECK (besieged IN (0, 1)),
    invested INTEGER NOT NULL CHECK (invested >= 0),
    attitude TEXT NOT NULL,
    rank INTEGER NOT NULL CHECK (rank >= 0),
    told_at TEXT, -- the cell on whose field the next five hold
    post TEXT,
    face TEXT NOT NULL,
    aim TEXT,
    build TEXT NOT NULL,
    dug INTEGER NOT NULL CHECK (dug >= 0),
    guns INTEGER NOT NULL,       -- -1 where it does not apply
    experience INTEGER NOT NULL, -- likewise
    fatigue INTEGER NOT NULL CHECK (fatigue >= 0),
    status TEXT NOT NULL,
    rests INTEGER NOT NULL CHECK (rests >= -1), -- -1 until it is reinforced
    deserters INTEGER NOT NULL CHECK (deserters >= 0),
    provisions INTEGER NOT NULL CHECK (provisions IN (0, 1)),
    source TEXT NOT NULL,
    source_at TEXT,
    foraging INTEGER NOT NULL CHECK (foraging IN (0, 1)),
    comms INTEGER NOT NULL CHECK (comms IN (0, 1)),
    PRIMARY KEY (campaign, id),
    FOREIGN KEY (campaign, force) REFERENCES forces ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX units_by_force ON units (campaign, force);

CREATE TABLE depots (
    campaign INTEGER NOT NULL,
    at TEXT NOT NULL,
    side TEXT NOT NULL,
    supply REAL NOT NULL CHECK (supply >= 0),
    PRIMARY KEY (campaign, at),
    FOREIGN KEY (campaign, side) REFERENCES sides ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX depots_by_side ON depots (campaign, side);

CREATE TABLE works (
    campaign INTEGER NOT NULL,
    at TEXT NOT NULL,
    spot TEXT NOT NULL,
    facing TEXT NOT NULL,
    side TEXT NOT NULL,
    level INTEGER NOT NULL CHECK (level > 0),
    PRIMARY KEY (campaign, at, spot, facing, side),
    FOREIGN KEY (campaign, side) REFERENCES sides ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX works_by_side ON works (campaign, side);

CREATE TABLE devastation (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    at TEXT NOT NULL,
    turn INTEGER NOT NULL,
    PRIMARY KEY (campaign, at)
) STRICT, WITHOUT ROWID;

-- Railway cells that are not as they were at the start.
CREATE TABLE tracks (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    at TEXT NOT NULL,
    owner TEXT,
    wrecked INTEGER NOT NULL CHECK (wrecked >= 0), -- the turn, or 0
    PRIMARY KEY (campaign, at)
) STRICT, WITHOUT ROWID;

-- The units of other sides that each side has identified, as it last knew them.
CREATE TABLE identified_units (
    campaign INTEGER NOT NULL,
    side TEXT NOT NULL,
    id TEXT NOT NULL, -- no reference, since the unit may have been lost unseen
    whose TEXT NOT NULL,
    type TEXT NOT NULL,
    seen INTEGER NOT NULL CHECK (seen >= 0),
    source TEXT NOT NULL CHECK (source IN ('sight', 'screen', 'scouts', 'spies')),
    at TEXT,
    army TEXT,
    class TEXT NOT NULL,
    men INTEGER NOT NULL CHECK (men >= 0),
    half INTEGER NOT NULL CHECK (half IN (0, 1)),
    status TEXT NOT NULL,
    PRIMARY KEY (campaign, side, id),
    FOREIGN KEY (campaign, side) REFERENCES sides ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- What each side last saw in a cell: a chit, a place's owner, a stranger's depot, devastation.
CREATE TABLE intelligence_chits (
    campaign INTEGER NOT NULL,
    side TEXT NOT NULL,
    at TEXT NOT NULL,
    seen INTEGER NOT NULL CHECK (seen >= 0),
    chit TEXT,
    whose TEXT CHECK ((whose IS NULL) = (chit IS NULL)),
    estimate REAL NOT NULL CHECK (estimate >= 0),
    place INTEGER NOT NULL CHECK (place IN (0, 1)),
    place_owner TEXT,
    depot_owner TEXT,
    track INTEGER NOT NULL CHECK (track IN (0, 1)),
    track_owner TEXT,
    wrecked INTEGER NOT NULL CHECK (wrecked IN (0, 1)),
    devastated INTEGER NOT NULL CHECK (devastated IN (0, 1)),
    PRIMARY KEY (campaign, side, at),
    FOREIGN KEY (campaign, side) REFERENCES sides ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
