-- +goose Up

CREATE TABLE secrets (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

CREATE TABLE studies (
    id        INTEGER PRIMARY KEY,
    name      TEXT NOT NULL,
    title     TEXT NOT NULL,
    hash      TEXT NOT NULL,
    pilot     INTEGER NOT NULL,
    main      TEXT NOT NULL, -- the path of the study file, among study_files
    scores    TEXT NOT NULL, -- JSON: every score that its games declare
    opened_at TEXT NOT NULL
) STRICT;

-- A study opens once, but may be rehearsed any number of times.
CREATE UNIQUE INDEX studies_by_name ON studies (name) WHERE pilot = 0;

CREATE TABLE study_files (
    study   INTEGER NOT NULL REFERENCES studies,
    path    TEXT NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (study, path)
) STRICT;

CREATE TABLE invitations (
    token     TEXT PRIMARY KEY,
    study     INTEGER NOT NULL REFERENCES studies,
    condition TEXT NOT NULL -- empty for random assignment
) STRICT;

CREATE TABLE teams (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    study     INTEGER NOT NULL REFERENCES studies,
    condition TEXT NOT NULL,
    number    INTEGER NOT NULL, -- from 1 in each condition
    people    INTEGER NOT NULL, -- when it is full
    agents    INTEGER NOT NULL,
    UNIQUE (study, condition, number)
) STRICT;

CREATE TABLE participants (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    team        INTEGER NOT NULL REFERENCES teams,
    player      TEXT NOT NULL,
    token       TEXT NOT NULL UNIQUE,
    randomised  INTEGER NOT NULL,
    planned     INTEGER NOT NULL, -- trials
    enrolled_at TEXT NOT NULL,
    UNIQUE (team, player)
) STRICT;

CREATE TABLE attempts (
    id          TEXT PRIMARY KEY,
    team        INTEGER NOT NULL REFERENCES teams,
    step        INTEGER NOT NULL, -- from 0, through the whole condition
    play        INTEGER NOT NULL, -- from 0 in each step
    number      INTEGER NOT NULL, -- from 1 for each play
    plan        TEXT NOT NULL,    -- JSON: what was to be played, and by whom
    recording   TEXT NOT NULL,    -- from the data folder; empty if there is none
    status      TEXT NOT NULL,
    result      TEXT,             -- JSON: the recording's last line
    arranged_at TEXT NOT NULL,
    ended_at    TEXT,
    UNIQUE (team, step, play, number)
) STRICT;

-- No trial runs twice at once, or counts twice.
CREATE UNIQUE INDEX attempts_that_count ON attempts (team, step, play)
    WHERE status IN ('running', 'completed');
