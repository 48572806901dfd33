// Package examples holds the study files that drillhall comes with.
package examples

import "embed"

// Files holds the demo, which "serve --demo" opens, and the scripts that go into an archive.
//
//go:embed demo.yaml analysis/analysis.R analysis/analysis.py
var Files embed.FS
