package exercise

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"maps"
	"mime/multipart"
	"path"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/internal/draft"
	"github.com/drillhall/drillhall/internal/route"
)

// The limits on one upload, once it is unpacked.
const (
	maxUploadBytes = 160 << 20
	maxUploadFiles = 500
	maxTextBytes   = 512 << 10
)

// A parcel is the files of one upload.
type parcel struct {
	files map[string][]byte
	bytes int
	count int
}

// An Intent says what an upload is for. Without Fresh, its files join a scenario, and replace any of the same name.
type Intent struct {
	Fresh bool   // it starts a scenario
	Whole bool   // it must have the main file, as a fresh one must
	Keep  string // a file that is not replaced, if the scenario has it
}

// Upload takes the files of a form, in which each field's name is a path and a ZIP file stands
// for what it holds. If any is unfit, none is taken.
func (h *Hall) Upload(name string, intent Intent, form *multipart.Reader) (Uploaded, error) {
	u, p := Uploaded{Taken: []string{}, LeftOut: []string{}}, parcel{files: map[string][]byte{}}
	if err := p.receive(form); err != nil {
		return u, err
	}
	root, err := p.root(h.Library.Main)
	if err != nil {
		return u, err
	}
	fit := map[string][]byte{}
	for _, full := range slices.Sorted(maps.Keys(p.files)) {
		file, inside := strings.CutPrefix(full, root)
		switch err := h.checkFile(file, p.files[full]); {
		case !inside || errors.Is(err, errors.ErrUnsupported):
			u.LeftOut = append(u.LeftOut, full)
		case err != nil:
			return u, route.Invalidf("Nothing was taken, because of %.200s: %v.", file, err)
		default:
			fit[file], u.Taken = p.files[full], append(u.Taken, file)
		}
	}

	switch {
	case (intent.Fresh || intent.Whole) && fit[h.Library.Main] == nil:
		return u, route.Invalidf("There is no %s among those files, so they are not a scenario.", h.Library.Main)
	case len(fit) == 0:
		return u, route.Invalidf("A scenario has no use for that. It takes models (.glb, .gltf), sounds (.wav, .mp3, .ogg, .flac) and its own text files (.yaml, .star).")
	case intent.Fresh:
		_, err = h.Library.Add(name, fit)
		return u, err
	}
	old := map[string][]byte{}
	err = h.each(name, func(file string, content []byte) error { old[file] = content; return nil })
	if err != nil {
		return u, err
	}
	if _, has := old[intent.Keep]; has {
		u.Taken = slices.DeleteFunc(u.Taken, func(file string) bool { return file == intent.Keep })
	}
	for i, file := range u.Taken {
		if _, err := h.Library.Write(name, file, "", bytes.NewReader(fit[file])); err != nil {
			return u, errors.Join(err, h.restore(name, u.Taken[:i], old))
		}
	}
	return u, nil
}

// restore undoes the writing of some files, the last first, so that there is always room.
func (h *Hall) restore(name string, written []string, old map[string][]byte) (failed error) {
	for _, file := range slices.Backward(written) {
		var err error
		if content, had := old[file]; had {
			_, err = h.Library.Write(name, file, "", bytes.NewReader(content))
		} else {
			_, err = h.Library.RemoveFile(name, file)
		}
		failed = errors.Join(failed, err)
	}
	return failed
}

func (h *Hall) checkFile(name string, content []byte) error {
	if !draft.IsText(name) {
		return h.World.CheckAsset(name, content)
	} else if len(content) > maxTextBytes {
		return route.Invalidf("a text file can have up to %d KiB", maxTextBytes>>10)
	}
	return nil
}

// Write replaces or adds one file, as [draft.Shelf.Write] does, if it is fit for a scenario.
func (h *Hall) Write(name, file, over string, from io.Reader) (any, error) {
	content, err := new(parcel).read(file, from)
	if err != nil {
		return nil, err
	} else if err := h.checkFile(file, content); errors.Is(err, errors.ErrUnsupported) {
		return nil, route.Invalidf("A scenario has no use for a file such as %.200s.", file)
	} else if err != nil {
		return nil, route.Invalidf("%.200s was not saved: %v.", file, err)
	}
	return h.Library.Write(name, file, over, bytes.NewReader(content))
}

func (p *parcel) receive(form *multipart.Reader) error {
	for {
		part, err := form.NextPart()
		if err == io.EOF { //nolint:errorlint // a wrapped one means that the form was cut short
			return nil
		} else if err != nil {
			return route.Invalidf("The upload was cut short. Try again.")
		}
		if name := part.FormName(); strings.EqualFold(path.Ext(name), ".zip") && !strings.Contains(name, "/") {
			err = p.unpack(name, part)
		} else {
			err = p.add(name, part)
		}
		if err != nil {
			return err
		}
	}
}

func (p *parcel) unpack(name string, from io.Reader) error {
	packed, err := new(parcel).read(name, from)
	if err != nil {
		return err
	}
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return route.Invalidf("%.200s is not a ZIP file, or is cut short.", name)
	}
	for _, f := range archive.File {
		if !f.Mode().IsRegular() || strings.HasSuffix(f.Name, `\`) {
			continue
		}
		content, err := f.Open()
		if err != nil {
			return route.Invalidf("%.200s in %.200s cannot be unpacked: %v.", f.Name, name, err)
		} else if err := errors.Join(p.add(f.Name, content), content.Close()); err != nil {
			return err
		}
	}
	return nil
}

// add passes over the hidden files that systems leave in folders.
func (p *parcel) add(name string, from io.Reader) (err error) {
	file := path.Clean(strings.ReplaceAll(name, `\`, "/"))
	switch p.count++; {
	case !fs.ValidPath(file):
		return route.Invalidf("%.200q would lie outside the scenario's folder.", name)
	case p.count > maxUploadFiles:
		return route.Invalidf("An upload can have up to %d files.", maxUploadFiles)
	case !strings.Contains("/"+file, "/.") && !strings.HasPrefix(file, "__MACOSX/"):
		p.files[file], err = p.read(file, from)
	}
	return err
}

func (p *parcel) read(name string, from io.Reader) ([]byte, error) {
	content, err := io.ReadAll(io.LimitReader(from, int64(maxUploadBytes-p.bytes+1)))
	if p.bytes += len(content); p.bytes > maxUploadBytes {
		return nil, route.Invalidf("An upload can come to %d MiB, once it is unpacked.", maxUploadBytes>>20)
	} else if err != nil {
		return nil, route.Invalidf("%.200s is cut short or damaged.", name)
	}
	return content, nil
}

// root returns the folder that has the main file, with its slash, or else "".
func (p *parcel) root(main string) (string, error) {
	var found []string
	for _, file := range slices.Sorted(maps.Keys(p.files)) {
		if path.Base(file) == main {
			found = append(found, file)
		}
	}
	if len(found) > 1 {
		return "", route.Invalidf("That is more than one scenario, with both %.200s and %.200s. Upload one at a time.", found[0], found[1])
	}
	return strings.TrimSuffix(strings.Join(found, ""), main), nil
}
