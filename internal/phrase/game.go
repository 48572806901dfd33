package phrase

import (
	"encoding/json"
	"fmt"
)

// MustParse reads the phrases that a built-in game embeds. A mistake in them is one in
// the program's source, so it panics.
func MustParse(file []byte) map[string]string {
	var phrases map[string]string
	if err := json.Unmarshal(file, &phrases); err != nil {
		panic(fmt.Sprintf("phrase: %v", err))
	}
	return phrases
}
