-- The host: campaigns, their people, their orders and history, and the mail.
-- Times are seconds since 1970 in UTC. Every "packed" column is gzip.

CREATE TABLE host (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    created INTEGER NOT NULL, -- mail older than this is left alone
    key_mark BLOB,            -- shows whether galloper.key is the one that made the marks below
    last_fetch INTEGER,
    inbox_down_since INTEGER,
    outbox_down_since INTEGER,
    last_quota INTEGER,       -- when the provider last said that we had sent too much
    alerted INTEGER NOT NULL DEFAULT 0 CHECK (alerted IN (0, 1))
) STRICT;

INSERT INTO host (id, created) VALUES (1, unixepoch());

CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    title TEXT NOT NULL,
    seed BLOB NOT NULL CHECK (length(seed) = 32),
    seed_chosen INTEGER NOT NULL CHECK (seed_chosen IN (0, 1)),
    status TEXT NOT NULL DEFAULT 'forming'
        CHECK (status IN ('forming', 'running', 'paused', 'ended')),
    turn INTEGER NOT NULL DEFAULT 0 CHECK (turn >= 0), -- how many have run
    furthest INTEGER NOT NULL DEFAULT 0,  -- the most that ever had, before any rollback
    revision INTEGER NOT NULL DEFAULT 0,  -- counts changes to it, its players and its orders
    edition INTEGER NOT NULL DEFAULT 0,   -- counts changes to its world
    deadline INTEGER,
    beat INTEGER,                         -- from which a period is counted
    promised INTEGER,                     -- the deadline before a respite or a jump of the clock
    clock_held INTEGER NOT NULL DEFAULT 0 CHECK (clock_held IN (0, 1)), -- paused by such a jump
    period INTEGER CHECK (period > 0),    -- seconds
    called INTEGER,                       -- when PROCESS was given for the open turn
    locked INTEGER NOT NULL DEFAULT 0 CHECK (locked IN (0, 1)), -- players cannot change orders
    told_waiting INTEGER NOT NULL DEFAULT 0 CHECK (told_waiting IN (0, 1)),
    timetable TEXT,                       -- "Tue Fri 20:00 Europe/Berlin", in place of a period
    early INTEGER,                        -- when the open turn closes because nobody is awaited
    overtime INTEGER NOT NULL DEFAULT 0 CHECK (overtime IN (0, 1)), -- its deadline has passed
    opened INTEGER,                       -- when players were last told of a new deadline
    reminded INTEGER,                     -- the deadline that players were last reminded of
    withheld INTEGER NOT NULL DEFAULT 0 CHECK (withheld IN (0, 1)), -- the last turn's reports are
    adjourned INTEGER,                    -- when the open turn closed, if it has stopped for a battle
    battles INTEGER NOT NULL DEFAULT 0,   -- how many have been handed to the tabletop

    -- What the game master has set. Spans are in seconds, and 0 is off.
    text_reports INTEGER NOT NULL DEFAULT 0 CHECK (text_reports IN (0, 1)),
    zone TEXT,
    grace INTEGER NOT NULL DEFAULT 0 CHECK (grace >= 0),
    remind INTEGER NOT NULL DEFAULT 86400 CHECK (remind >= 0),
    settle INTEGER NOT NULL DEFAULT 0 CHECK (settle >= 0),
    missed TEXT NOT NULL DEFAULT 'stand' CHECK (missed IN ('stand', 'bot', 'wait')),
    replace_after INTEGER NOT NULL DEFAULT 3 CHECK (replace_after >= 0),
    quorum INTEGER NOT NULL DEFAULT 50 CHECK (quorum BETWEEN 0 AND 100),
    press TEXT NOT NULL DEFAULT 'signed' CHECK (press IN ('signed', 'anonymous', 'team', 'none')),
    open_seats INTEGER NOT NULL DEFAULT 0 CHECK (open_seats >= 0), -- a side, that anyone may join
    tabletop INTEGER NOT NULL DEFAULT 0 CHECK (tabletop >= 0), -- the stacking of each army
    review INTEGER NOT NULL DEFAULT 0 CHECK (review IN (0, 1))
) STRICT;

-- No repeating deadline falls from `start` until before `end`.
CREATE TABLE holidays (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL CHECK (end > start),
    PRIMARY KEY (campaign, start, end)
) STRICT, WITHOUT ROWID;

-- A campaign's own copy of its rules, map, sides and places: a scenario's JSON.
CREATE TABLE settings (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    turn INTEGER NOT NULL CHECK (turn >= 0), -- the first that is played by it; a house rule adds one
    packed BLOB NOT NULL,
    PRIMARY KEY (campaign, turn)
) STRICT;

-- A seat. One address may hold a game master's and a player's in the same campaign.
CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    role TEXT NOT NULL CHECK (role IN ('player', 'master', 'observer')),
    side TEXT CHECK ((side IS NOT NULL) = (role = 'player')),
    address TEXT NOT NULL,
    password_hash TEXT NOT NULL, -- Argon2id
    password_mark BLOB,          -- a keyed hash, to find the password where it should not be
    unreachable TEXT,            -- why, if mail to it is refused for good
    name TEXT NOT NULL,          -- all that the others are told of who this is
    zone TEXT,                   -- if not the campaign's
    format TEXT NOT NULL CHECK (format IN ('full', 'text', 'plain')),
    leader INTEGER NOT NULL CHECK (leader IN (0, 1)),
    barred INTEGER NOT NULL CHECK (barred IN (0, 1)), -- a game master, from lifting the fog
    vote TEXT NOT NULL CHECK (vote IN ('none', 'draw', 'concede')),
    absent_until INTEGER,
    heard INTEGER NOT NULL,      -- the last turn for which he sent orders or READY
    ready INTEGER NOT NULL,      -- the turn for which he is READY, or 0
    waiting INTEGER NOT NULL,    -- likewise for WAIT
    missed INTEGER NOT NULL,     -- deadlines, in a row
    UNIQUE (campaign, address, role)
) STRICT;
CREATE INDEX players_by_address ON players (address);

CREATE TABLE commissions (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    force TEXT NOT NULL,
    commander INTEGER REFERENCES players ON DELETE SET NULL,
    deputy INTEGER REFERENCES players ON DELETE SET NULL,
    PRIMARY KEY (campaign, force)
) STRICT, WITHOUT ROWID;
CREATE INDEX commissions_by_commander ON commissions (commander);
CREATE INDEX commissions_by_deputy ON commissions (deputy);

-- The sides that a bot plays every turn.
CREATE TABLE bots (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    side TEXT NOT NULL,
    PRIMARY KEY (campaign, side)
) STRICT, WITHOUT ROWID;

CREATE TABLE orders (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    turn INTEGER NOT NULL CHECK (turn >= 1),
    side TEXT NOT NULL,
    subject TEXT NOT NULL, -- the force; for the side's own orders, what else tells them apart
    kind TEXT NOT NULL,
    number INTEGER NOT NULL CHECK (number >= 0), -- the sequence of regroupings; 0 for the rest
    text TEXT NOT NULL,
    author TEXT NOT NULL,
    player INTEGER,        -- the author's seat, if he is a player; it may be gone since
    rank INTEGER NOT NULL CHECK (rank BETWEEN 0 AND 3), -- bot, deputy, commander, leader
    received INTEGER NOT NULL,
    PRIMARY KEY (campaign, turn, side, subject, kind, number)
) STRICT, WITHOUT ROWID;

-- What the game master changed before a turn was played. A rerun makes the changes again;
-- after a rollback, those of later turns wait here until their turns open.
CREATE TABLE edits (
    id INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    turn INTEGER NOT NULL,
    rule INTEGER NOT NULL CHECK (rule IN (0, 1)),
    line TEXT NOT NULL
) STRICT;
CREATE INDEX edits_by_campaign ON edits (campaign, turn);

-- Battles that were handed to the tabletop. A rerun takes a result for the battle with its mark.
CREATE TABLE battles (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    number INTEGER NOT NULL, -- never used again, so that a mail sent twice does no harm
    turn INTEGER NOT NULL,
    mark TEXT NOT NULL,      -- a hash of its segment, cell and troops
    title TEXT NOT NULL,
    result TEXT,
    PRIMARY KEY (campaign, number)
) STRICT, WITHOUT ROWID;

-- Of the battles at which the open turn has stopped, so that they can be sent again.
CREATE TABLE briefs (
    campaign INTEGER NOT NULL,
    battle INTEGER NOT NULL,
    side TEXT NOT NULL, -- empty for the game masters'
    data TEXT NOT NULL,
    map BLOB,           -- PNG
    field BLOB,
    PRIMARY KEY (campaign, battle, side),
    FOREIGN KEY (campaign, battle) REFERENCES battles ON DELETE CASCADE
) STRICT;

-- They came while a turn was adjourned. Their sender is asked about them when orders are next taken.
CREATE TABLE late_orders (
    id INTEGER PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    line TEXT NOT NULL,
    UNIQUE (player, line)
) STRICT;

-- The world after each turn; turn 0 is the start.
CREATE TABLE turns (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    turn INTEGER NOT NULL CHECK (turn >= 0),
    closed INTEGER NOT NULL, -- mail received before this was meant for it
    ran INTEGER NOT NULL,
    next_deadline INTEGER,   -- as its reports gave it
    revised INTEGER NOT NULL CHECK (revised IN (0, 1)),
    senders INTEGER NOT NULL, -- the players who were heard from for it
    version TEXT NOT NULL,   -- of the program that ran it
    packed BLOB NOT NULL,
    PRIMARY KEY (campaign, turn)
) STRICT;

CREATE TABLE events (
    campaign INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    side TEXT NOT NULL, -- empty for what only the umpire may know
    packed BLOB NOT NULL,
    PRIMARY KEY (campaign, turn, side),
    FOREIGN KEY (campaign, turn) REFERENCES turns ON DELETE CASCADE
) STRICT;

-- What the forces under each player earned in a turn.
CREATE TABLE laurels (
    campaign INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    thousandths INTEGER NOT NULL CHECK (thousandths > 0),
    PRIMARY KEY (campaign, turn, player),
    FOREIGN KEY (campaign, turn) REFERENCES turns ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX laurels_by_player ON laurels (player);

-- Mixed into a turn's dice once its orders have been reopened.
CREATE TABLE salts (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    turn INTEGER NOT NULL,
    salt TEXT NOT NULL,
    PRIMARY KEY (campaign, turn)
) STRICT, WITHOUT ROWID;

-- Every game master's command that changed something.
CREATE TABLE journal (
    id INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    turn INTEGER NOT NULL,
    time INTEGER NOT NULL,
    author TEXT NOT NULL,
    command TEXT NOT NULL, -- its keyword alone, as the line may hold a password
    result TEXT NOT NULL,
    umpire TEXT            -- his name, if it is an act that is published at the end
) STRICT;
CREATE INDEX journal_by_campaign ON journal (campaign);

-- What has been taken from each folder of the mailbox, so that nothing is taken twice.
CREATE TABLE mail_taken (
    folder TEXT NOT NULL,
    key TEXT NOT NULL,
    PRIMARY KEY (folder, key)
) STRICT, WITHOUT ROWID;

CREATE TABLE mail_in (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    received INTEGER NOT NULL,
    stored INTEGER NOT NULL,
    junk INTEGER NOT NULL CHECK (junk IN (0, 1)),
    too_large INTEGER NOT NULL CHECK (too_large IN (0, 1)),
    state TEXT NOT NULL DEFAULT 'new' CHECK (state IN ('new', 'handled', 'aside', 'stranger')),
    sender TEXT,
    note TEXT,              -- what became of it
    fingerprint BLOB,       -- of its sender, id and words, which act once
    raw BLOB CHECK ((raw IS NULL) = (state = 'handled'))
) STRICT;
CREATE INDEX mail_in_by_state ON mail_in (state, received);
CREATE INDEX mail_in_by_fingerprint ON mail_in (fingerprint);

-- A body or an enclosure, kept once for all who get it, and until they have.
CREATE TABLE mail_parts (
    id INTEGER PRIMARY KEY,
    packed BLOB NOT NULL
) STRICT;

CREATE TABLE mail_out (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign INTEGER REFERENCES campaigns ON DELETE CASCADE,
    turn INTEGER NOT NULL,      -- that was open for orders once it was written
    player INTEGER REFERENCES players ON DELETE SET NULL, -- the seat that a reply to it speaks for
    kind TEXT NOT NULL,
    recipient TEXT NOT NULL,
    subject TEXT NOT NULL,
    token TEXT NOT NULL UNIQUE, -- unguessable; the Message-ID is token@domain
    domain TEXT NOT NULL,
    answers TEXT,
    body INTEGER REFERENCES mail_parts,
    created INTEGER NOT NULL,
    expires INTEGER,
    state TEXT NOT NULL DEFAULT 'queued' CHECK (state IN ('queued', 'sent', 'failed', 'dropped')),
    attempts INTEGER NOT NULL DEFAULT 0,
    next_try INTEGER NOT NULL DEFAULT 0,
    settled INTEGER,            -- when it left the queue
    problem TEXT,
    CHECK ((body IS NULL) = (state IN ('sent', 'dropped')))
) STRICT;
CREATE INDEX mail_out_by_state ON mail_out (state, settled);
CREATE INDEX mail_out_by_campaign ON mail_out (campaign);
CREATE INDEX mail_out_by_player ON mail_out (player);
CREATE INDEX mail_out_by_body ON mail_out (body);

-- What a mail has beside its text.
CREATE TABLE enclosures (
    mail INTEGER NOT NULL REFERENCES mail_out ON DELETE CASCADE,
    number INTEGER NOT NULL,
    use TEXT NOT NULL CHECK (use IN ('file', 'page', 'picture')),
    name TEXT NOT NULL,
    type TEXT NOT NULL,
    part INTEGER NOT NULL REFERENCES mail_parts,
    PRIMARY KEY (mail, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX enclosures_by_part ON enclosures (part);

-- A part goes with the last mail that needs it. None is both a body and an enclosure.
CREATE TRIGGER body_spent AFTER UPDATE OF body ON mail_out WHEN new.body IS NULL BEGIN
    DELETE FROM enclosures WHERE mail = old.id;
    DELETE FROM mail_parts
        WHERE id = old.body AND NOT EXISTS (SELECT 1 FROM mail_out WHERE body = old.body);
END;
CREATE TRIGGER body_deleted AFTER DELETE ON mail_out BEGIN
    DELETE FROM mail_parts
        WHERE id = old.body AND NOT EXISTS (SELECT 1 FROM mail_out WHERE body = old.body);
END;
CREATE TRIGGER enclosure_spent AFTER DELETE ON enclosures BEGIN
    DELETE FROM mail_parts
        WHERE id = old.part AND NOT EXISTS (SELECT 1 FROM enclosures WHERE part = old.part);
END;

-- Lines that are kept until the mail that asked about them is answered with CONFIRM.
CREATE TABLE questions (
    mail INTEGER PRIMARY KEY REFERENCES mail_out ON DELETE CASCADE,
    lines BLOB NOT NULL, -- sealed with the host's key, since one may hold a password
    files BLOB,          -- packed: the attachments of a CREATE
    proven INTEGER NOT NULL CHECK (proven IN (0, 1)) -- a CONFIRM with the password will do too
) STRICT;

-- Replies sent in the last day, against their budgets.
CREATE TABLE tallies (
    kind TEXT NOT NULL,
    address TEXT NOT NULL,
    time INTEGER NOT NULL
) STRICT;
CREATE INDEX tallies_by_kind ON tallies (kind, address, time);
