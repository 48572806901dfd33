package draft

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/blame"
	"github.com/drillhall/drillhall/internal/desk"
	"github.com/drillhall/drillhall/internal/study"
)

// Dir is where drafts are, in a data folder.
const Dir = "drafts"

// studyFile is the main file of every draft. A study's hash does not depend on its name.
const studyFile = "study.yaml"

// Studies returns the shelf for those, in a folder.
func Studies(dir string) *Shelf { return &Shelf{Dir: dir, Noun: "draft", Main: studyFile} }

// Create starts a draft from a study's files, or if it is nil from a template.
func (s *Shelf) Create(name, template string, from *study.Study) (desk.Draft, error) {
	text, err := study.Start(name, template)
	if err != nil {
		return desk.Draft{}, refusal("%v", err)
	}
	files := map[string][]byte{studyFile: text}
	if from != nil {
		for file, content := range from.Files {
			if file != from.Main {
				files[file] = content
			}
		}
		files[studyFile] = from.Files[from.Main]
	}
	return s.Add(name, files)
}

// Load checks a draft. It returns a study or else some mistakes.
func (s *Shelf) Load(name string, games game.Catalog) (*study.Study, blame.Mistakes, error) {
	if _, err := s.Describe(name); err != nil {
		return nil, nil, err
	}
	plan, err := study.Load(os.DirFS(filepath.Join(s.Dir, name)), studyFile, games)
	if mistakes, ok := errors.AsType[blame.Mistakes](err); ok {
		return nil, mistakes, nil
	}
	return plan, nil, err
}
