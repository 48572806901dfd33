package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/store"
)

// usualData is the data folder of a command that is given none.
const usualData = "drillhall-data"

// dataFlag returns what a suggested command needs in order to read a folder.
func dataFlag(dir string) string {
	if dir == usualData {
		return ""
	}
	return " --data " + dir
}

// source holds the flags that choose whose data to read.
type source struct {
	Data  string `help:"The data folder, which a server may be using (default: ${default})." default:"${data}" placeholder:"DIR"`
	Study string `help:"One study, if the folder holds several. NAME:pilot is its latest pilot." placeholder:"NAME"`
}

// read returns the chosen study, or else all. The caller must close the store.
func (s *source) read(ctx context.Context) (*store.Store, []*store.Records, error) {
	st, err := store.OpenExisting(ctx, s.Data)
	if err != nil && !store.Exists(s.Data) {
		return nil, nil, fmt.Errorf("%w; name the one that you served or piloted into, with --data", err)
	} else if err != nil {
		return nil, nil, err
	}
	studies, err := st.AllRecords(ctx)
	studies = slices.DeleteFunc(studies, func(r *store.Records) bool { return r.Study.Name == store.SelfTest })
	if err == nil && s.Study != "" {
		var chosen *store.Records
		chosen, err = s.find(studies, s.Study)
		studies = []*store.Records{chosen}
	}
	if err != nil {
		return nil, nil, errors.Join(err, st.Close())
	}
	return st, studies, nil
}

// label tells a study from its pilots, which have its name.
func label(r *store.Records) string {
	if r.Study.Pilot {
		return r.Study.Name + ":pilot"
	}
	return r.Study.Name
}

func labels(studies []*store.Records) []string {
	return slices.Compact(slices.Sorted(slices.Values(choice.Names(studies, label))))
}

// find takes a bare name for the real study, or for its latest pilot if it has only been piloted.
func (s *source) find(studies []*store.Records, name string) (*store.Records, error) {
	for _, wanted := range []string{name, name + ":pilot"} {
		for _, r := range slices.Backward(studies) {
			if label(r) == wanted {
				return r, nil
			}
		}
	}
	return nil, fmt.Errorf("%s has no study %q; %s", s.Data, name, choice.Hint(name, labels(studies)))
}
