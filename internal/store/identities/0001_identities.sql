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
