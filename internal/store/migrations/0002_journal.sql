-- People come before their teams, and may change teams, so where each sits
-- moves from participants into a journal.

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
    participant INTEGER NOT NULL REFERENCES participants,
    team        INTEGER REFERENCES teams,
    at          TEXT NOT NULL,
    fact        TEXT NOT NULL -- JSON, with one member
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
    CHECK ((team IS NULL) <> (entrant IS NULL)),
    UNIQUE (team, step, play, number),
    UNIQUE (entrant, step, number)
) STRICT;

-- No trial runs twice at once, or counts twice.
CREATE UNIQUE INDEX attempts_that_count ON attempts (coalesce(team, 0), coalesce(entrant, 0), step, play)
    WHERE status IN ('running', 'completed');

INSERT INTO attempts
SELECT id, team, NULL, step, play, number, plan, recording, status, result, arranged_at, ended_at FROM old_attempts;

INSERT INTO participants
SELECT p.id, t.study, p.token, 'link', iif(p.randomised, '', t.condition), '', NULL, p.enrolled_at
FROM old_participants p JOIN teams t ON t.id = p.team;

INSERT INTO journal (participant, team, at, fact)
SELECT p.id, p.team, p.enrolled_at,
    json_object('assigned', json_object('condition', t.condition, 'by', iif(p.randomised, 'random_person', 'invited')))
FROM old_participants p JOIN teams t ON t.id = p.team ORDER BY p.id;

INSERT INTO journal (participant, team, at, fact)
SELECT id, team, enrolled_at, json_object('seated', json_object('player', player, 'step', 0, 'planned', planned))
FROM old_participants ORDER BY id;

INSERT INTO journal (participant, team, at, fact)
SELECT p.id, p.team, max(a.ended_at), json_object('left', json_object('ending', 'finished'))
FROM old_participants p JOIN old_attempts a ON a.team = p.team, json_each(a.plan, '$.cast') seat
WHERE a.status = 'completed' AND seat.value ->> 'player' = p.player
GROUP BY p.id HAVING count(*) = p.planned ORDER BY p.id;

DROP TABLE old_participants;
DROP TABLE old_attempts;
