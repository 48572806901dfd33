// Package examples holds the studies and scenarios that drillhall comes with.
package examples

import "embed"

// Files holds the demos, which "serve --demo" opens, and the scripts that go into an archive.
//
//go:embed demo*.yaml analysis/analysis.R analysis/analysis.py
var Files embed.FS

// Scenarios holds the built-in ones, each in a folder of its name.
//
//go:embed */scenario.yaml */script.star */rules.yaml
var Scenarios embed.FS
