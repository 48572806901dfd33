-- People come before their teams, and may change teams, so where each sits
-- moves from participants into a journal. A study gains versions.

-- +goose Up

ALTER TABLE participants RENAME TO old_participants;
ALTER TABLE attempts RENAME TO old_attempts;
DROP INDEX attempts_that_count;

CREATE TABLE participants (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    study       INTEGER NOT NULL REFERENCES studies,
    token       TEXT NOT NULL UNIQUE,
    method      TEXT NOT NULL,
    invited_to  TEXT NOT NULL, -- a condition, or empty
    party       TEXT NOT NULL,
    baseline    REAL,
    enrolled_at TEXT NOT NULL
) STRICT;

ALTER TABLE teams ADD COLUMN step_order INTEGER NOT NULL DEFAULT 0;
ALTER TABLE teams ADD COLUMN regrouped  INTEGER NOT NULL DEFAULT 0;
ALTER TABLE teams ADD COLUMN from_step  INTEGER NOT NULL DEFAULT 0;
ALTER TABLE teams ADD COLUMN extra      INTEGER NOT NULL DEFAULT 0;

CREATE TABLE journal (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    study       INTEGER NOT NULL REFERENCES studies,
    participant INTEGER REFERENCES participants,
    team        INTEGER REFERENCES teams,
    at          TEXT NOT NULL,
    fact        TEXT NOT NULL -- JSON, with one member
) STRICT;

CREATE INDEX journal_by_participant ON journal (participant);

-- The row in studies is kept as the latest version has it.
CREATE TABLE versions (
    study  INTEGER NOT NULL REFERENCES studies,
    number INTEGER NOT NULL, -- from 1
    hash   TEXT NOT NULL,
    main   TEXT NOT NULL,
    at     TEXT NOT NULL,
    staff  TEXT NOT NULL,
    reason TEXT NOT NULL,
    list   INTEGER NOT NULL, -- the version whose random list applies
    PRIMARY KEY (study, number)
) STRICT;

CREATE TABLE version_files (
    study   INTEGER NOT NULL,
    version INTEGER NOT NULL,
    path    TEXT NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (study, version, path),
    FOREIGN KEY (study, version) REFERENCES versions
) STRICT;

-- Exports and backups, so that someone who withdraws can be told of them.
CREATE TABLE copies (
    study INTEGER REFERENCES studies, -- or all of them
    at    TEXT NOT NULL,
    staff TEXT NOT NULL,
    what  TEXT NOT NULL
) STRICT;

-- When the server was last able to run trials.
CREATE TABLE pulse (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    at TEXT NOT NULL
) STRICT;

CREATE TABLE attempts (
    id          TEXT PRIMARY KEY,
    team        INTEGER REFERENCES teams,
    entrant     INTEGER REFERENCES participants,
    step        INTEGER NOT NULL, -- from 0, through the whole condition or the intake
    play        INTEGER NOT NULL, -- from 0 in each step
    number      INTEGER NOT NULL, -- from 1 for each play
    plan        TEXT NOT NULL,    -- JSON: what was to be played, and by whom
    recording   TEXT NOT NULL,    -- from the data folder; empty if there is none
    status      TEXT NOT NULL,
    result      TEXT,             -- JSON: the recording's last line
    arranged_at TEXT NOT NULL,
    ended_at    TEXT,
    superseded  INTEGER NOT NULL DEFAULT 0,
    erased      INTEGER NOT NULL DEFAULT 0,
    CHECK ((team IS NULL) <> (entrant IS NULL)),
    UNIQUE (team, step, play, number),
    UNIQUE (entrant, step, number)
) STRICT;

-- No trial runs twice at once, or counts twice.
CREATE UNIQUE INDEX attempts_that_count ON attempts (coalesce(team, 0), coalesce(entrant, 0), step, play)
    WHERE status IN ('running', 'completed') AND superseded = 0;

INSERT INTO attempts
SELECT id, team, NULL, step, play, number, plan, recording, status, result, arranged_at, ended_at, 0, 0 FROM old_attempts;

INSERT INTO versions SELECT id, 1, hash, main, opened_at, '', '', 1 FROM studies;
INSERT INTO version_files SELECT study, 1, path, content FROM study_files;

INSERT INTO participants
SELECT p.id, t.study, p.token, 'link', iif(p.randomised, '', t.condition), '', NULL, p.enrolled_at
FROM old_participants p JOIN teams t ON t.id = p.team;

INSERT INTO journal (study, participant, team, at, fact)
SELECT t.study, p.id, p.team, p.enrolled_at,
    json_object('assigned', json_object('condition', t.condition, 'by', iif(p.randomised, 'random_person', 'invited')))
FROM old_participants p JOIN teams t ON t.id = p.team ORDER BY p.id;

INSERT INTO journal (study, participant, team, at, fact)
SELECT t.study, p.id, p.team, p.enrolled_at, json_object('seated', json_object('player', p.player, 'step', 0, 'planned', p.planned))
FROM old_participants p JOIN teams t ON t.id = p.team ORDER BY p.id;

INSERT INTO journal (study, participant, team, at, fact)
SELECT t.study, p.id, p.team, max(a.ended_at), json_object('left', json_object('ending', 'finished'))
FROM old_participants p JOIN teams t ON t.id = p.team JOIN old_attempts a ON a.team = p.team, json_each(a.plan, '$.cast') seat
WHERE a.status = 'completed' AND seat.value ->> 'player' = p.player
GROUP BY p.id HAVING count(*) = p.planned ORDER BY p.id;

DROP TABLE old_participants;
DROP TABLE old_attempts;
DROP TABLE study_files;
