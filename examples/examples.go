// Package examples holds the study files that drillhall comes with.
package examples

import "embed"

// Files holds the demo, which "serve --demo" opens.
//
//go:embed demo.yaml
var Files embed.FS
