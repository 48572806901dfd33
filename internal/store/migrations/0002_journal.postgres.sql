-- PostgreSQL begins with the tables that SQLite has by now. That file explains them.

-- +goose Up

CREATE TABLE secrets (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE studies (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    name      TEXT NOT NULL,
    title     TEXT NOT NULL,
    hash      TEXT NOT NULL,
    pilot     INTEGER NOT NULL,
    main      TEXT NOT NULL,
    scores    TEXT NOT NULL,
    opened_at TEXT NOT NULL
);

CREATE UNIQUE INDEX studies_by_name ON studies (name) WHERE pilot = 0;

CREATE TABLE invitations (
    token     TEXT PRIMARY KEY,
    study     INTEGER NOT NULL REFERENCES studies,
    condition TEXT NOT NULL,
    rowid     INTEGER GENERATED ALWAYS AS IDENTITY -- which SQLite has unasked, and which gives their order
);

CREATE TABLE teams (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    study      INTEGER NOT NULL REFERENCES studies,
    condition  TEXT NOT NULL,
    number     INTEGER NOT NULL,
    people     INTEGER NOT NULL,
    agents     INTEGER NOT NULL,
    step_order INTEGER NOT NULL DEFAULT 0,
    regrouped  INTEGER NOT NULL DEFAULT 0,
    from_step  INTEGER NOT NULL DEFAULT 0,
    extra      INTEGER NOT NULL DEFAULT 0,
    UNIQUE (study, condition, number)
);

CREATE TABLE participants (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    study       INTEGER NOT NULL REFERENCES studies,
    token       TEXT NOT NULL UNIQUE,
    method      TEXT NOT NULL,
    invited_to  TEXT NOT NULL,
    party       TEXT NOT NULL,
    baseline    REAL,
    enrolled_at TEXT NOT NULL
);

CREATE TABLE journal (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    study       INTEGER NOT NULL REFERENCES studies,
    participant INTEGER REFERENCES participants,
    team        INTEGER REFERENCES teams,
    at          TEXT NOT NULL,
    fact        TEXT NOT NULL
);

CREATE INDEX journal_by_participant ON journal (participant);

CREATE TABLE versions (
    study  INTEGER NOT NULL REFERENCES studies,
    number INTEGER NOT NULL,
    hash   TEXT NOT NULL,
    main   TEXT NOT NULL,
    at     TEXT NOT NULL,
    staff  TEXT NOT NULL,
    reason TEXT NOT NULL,
    list   INTEGER NOT NULL,
    PRIMARY KEY (study, number)
);

CREATE TABLE version_files (
    study   INTEGER NOT NULL,
    version INTEGER NOT NULL,
    path    TEXT NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (study, version, path),
    FOREIGN KEY (study, version) REFERENCES versions
);

CREATE TABLE copies (
    study INTEGER REFERENCES studies,
    at    TEXT NOT NULL,
    staff TEXT NOT NULL,
    what  TEXT NOT NULL
);

CREATE TABLE pulse (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    at TEXT NOT NULL
);

CREATE TABLE attempts (
    id          TEXT PRIMARY KEY,
    team        INTEGER REFERENCES teams,
    entrant     INTEGER REFERENCES participants,
    step        INTEGER NOT NULL,
    play        INTEGER NOT NULL,
    number      INTEGER NOT NULL,
    plan        TEXT NOT NULL,
    recording   TEXT NOT NULL,
    status      TEXT NOT NULL,
    result      TEXT,
    arranged_at TEXT NOT NULL,
    ended_at    TEXT,
    superseded  INTEGER NOT NULL DEFAULT 0,
    erased      INTEGER NOT NULL DEFAULT 0,
    CHECK ((team IS NULL) <> (entrant IS NULL)),
    UNIQUE (team, step, play, number),
    UNIQUE (entrant, step, number)
);

CREATE UNIQUE INDEX attempts_that_count ON attempts (coalesce(team, 0), coalesce(entrant, 0), step, play)
    WHERE status IN ('running', 'completed') AND superseded = 0;
