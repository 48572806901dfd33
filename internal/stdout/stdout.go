// Package stdout prints the results of commands, the platform's and the games' alike.
package stdout

import (
	"encoding/json"
	"os"
)

// JSON prints the one value that --json gives.
func JSON(v any) error {
	enc := json.NewEncoder(os.Stdout)
	enc.SetIndent("", "  ")
	enc.SetEscapeHTML(false)
	return enc.Encode(v)
}
