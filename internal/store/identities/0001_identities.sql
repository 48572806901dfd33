-- +goose Up

CREATE TABLE identities (
    study    INTEGER NOT NULL, -- in the other database
    method   TEXT NOT NULL,
    key      TEXT NOT NULL, -- the name or ID, folded for comparing
    name     TEXT NOT NULL, -- as it was given
    password TEXT NOT NULL, -- a hash, or empty
    token    TEXT NOT NULL UNIQUE,
    PRIMARY KEY (study, method, key)
) STRICT;

CREATE TABLE staff (
    key      TEXT PRIMARY KEY, -- the name, folded for comparing
    name     TEXT NOT NULL,
    role     TEXT NOT NULL,
    blinded  INTEGER NOT NULL,
    password TEXT NOT NULL -- a hash
) STRICT;

CREATE TABLE sessions (
    token  TEXT PRIMARY KEY, -- hashed
    data   BLOB NOT NULL,
    expiry INTEGER NOT NULL -- Unix time
) STRICT;
