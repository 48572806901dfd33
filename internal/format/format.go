// Package format turns away what a later release has written.
package format

import "fmt"

// Check fails if found is the number of a format that is later than this program's.
// Ask it before decoding anything else, since the rest may not fit.
func Check[N int | int64](what string, found, latest N) error {
	if found > latest {
		return fmt.Errorf("%s has format %d, and this program reads up to %d; use a later drillhall", what, found, latest)
	}
	return nil
}
