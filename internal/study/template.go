package study

import (
	"bytes"
	_ "embed"
	"fmt"

	"github.com/goccy/go-yaml"
)

//go:embed template.yaml
var template []byte

// Template returns a small, working study with the given name, to start from.
func Template(name string) ([]byte, error) {
	if err := checkStudyName(name); err != nil {
		return nil, err
	}
	line, err := yaml.Marshal(map[string]string{"name": name}) // in quotes if YAML would misread it
	if err != nil {
		return nil, fmt.Errorf("writing the study's name: %w", err)
	}
	return bytes.Replace(template, []byte("name: NAME"), bytes.TrimSpace(line), 1), nil
}
