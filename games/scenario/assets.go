package scenario

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/game"
)

// The size of the largest model or sound, and that of them all.
const (
	MaxAssetBytes = 32 << 20
	maxTotalBytes = 128 << 20
)

// assets are the user's own models and sounds.
type assets struct {
	keeper    *game.Folder
	addresses map[string]string   // by file
	clips     map[string][]string // of each model, by address
	bytes     int
}

func (a *assets) animations(model string) []string {
	if m, ok := models[model]; ok {
		return m.animations
	}
	return a.clips[model]
}

// keep replaces the name of a file with its address, if inspect finds it sound.
func (l *loader) keep(name *string, inspect func(data []byte, ext string) (clips []string, _ error)) {
	a := &l.assets
	file, ok := l.local(name)
	if ok && a.addresses[file] == "" {
		data, err := l.from.ReadFile(file, MaxAssetBytes)
		if err != nil {
			l.blame(name, "%v", err)
			return
		}
		clips, err := inspect(data, strings.ToLower(path.Ext(file)))
		if a.bytes += len(data); a.bytes > maxTotalBytes {
			err = fmt.Errorf("a scenario's models and sounds can come to %d MiB", maxTotalBytes>>20)
		}
		if err != nil {
			l.blame(name, "%s: %v", file, err)
			return
		}
		if a.addresses == nil {
			a.addresses, a.clips = map[string]string{}, map[string][]string{}
		}
		a.addresses[file] = a.keeper.Keep(data, path.Ext(file))
		a.clips[a.addresses[file]] = clips
	}
	*name = a.addresses[file]
}

func (l *loader) readLook(look *Look) {
	l.readColour(&look.Colour, &look.Accent)
	switch {
	case look.Model == "" || l.Node(&look.Model) == nil:
	case path.Ext(look.Model) == "":
		look.Model = strings.ToLower(look.Model)
		l.among(&look.Model, "there is no built-in model", slices.Sorted(maps.Keys(models)))
	case look.Size == [3]float64{}:
		l.blame(&look.Model, "a model of your own needs a size, such as [4, 2, 1.5]: its length, width and height in metres")
	default:
		l.keep(&look.Model, inspectModel)
	}
}

// inspectModel returns the names of a glTF file's animations.
func inspectModel(data []byte, ext string) (clips []string, _ error) {
	const header = 20 // the file's, and its first chunk's
	switch {
	case ext == ".gltf":
		data = bytes.TrimPrefix(data, []byte("\ufeff"))
	case ext != ".glb":
		return nil, errors.New("a model is a glTF file, ending in .glb or .gltf")
	case len(data) < header || string(data[:4]) != "glTF":
		return nil, errors.New("it is not a binary glTF file")
	case int64(binary.LittleEndian.Uint32(data[8:])) != int64(len(data)) || int64(binary.LittleEndian.Uint32(data[12:])) > int64(len(data)-header):
		return nil, errors.New("it is cut short or damaged")
	default:
		data = data[header : header+binary.LittleEndian.Uint32(data[12:])]
	}
	var file struct {
		Asset              struct{ Version string }
		ExtensionsRequired []string
		Buffers, Images    []struct{ URI string }
		Animations         []struct{ Name string }
	}
	if err := json.Unmarshal(data, &file); err != nil || !strings.HasPrefix(file.Asset.Version, "2.") {
		return nil, errors.New("it is not glTF of version 2")
	}
	for _, part := range slices.Concat(file.Buffers, file.Images) {
		if part.URI != "" && !strings.HasPrefix(part.URI, "data:") {
			return nil, fmt.Errorf("it needs another file, %.60q; export it as one .glb", part.URI)
		}
	}
	for _, extension := range file.ExtensionsRequired {
		if strings.Contains(extension, "compression") || strings.Contains(extension, "basisu") {
			return nil, fmt.Errorf("it needs %.60s; export it without compression", extension)
		}
	}
	for _, animation := range file.Animations {
		clips = append(clips, animation.Name)
	}
	return clips, nil
}

func (l *loader) readSounds() {
	for i := range l.Sounds {
		s := &l.Sounds[i]
		l.checkID(&s.ID)
		if s.File != "" {
			l.keep(&s.File, inspectSound)
		}
	}
}

// CheckAsset says what is wrong with a model or a sound, going by the end of its name.
func CheckAsset(name string, data []byte) (err error) {
	switch ext := strings.ToLower(path.Ext(name)); {
	case len(data) > MaxAssetBytes:
		err = fmt.Errorf("a model or a sound can have up to %d MiB", MaxAssetBytes>>20)
	case ext == ".glb" || ext == ".gltf":
		_, err = inspectModel(data, ext)
	case signatures[ext] != nil:
		_, err = inspectSound(data, ext)
	default:
		err = errors.ErrUnsupported
	}
	return err
}

// signatures are how each kind of sound can begin.
var signatures = map[string][]string{".wav": {"RIFF"}, ".ogg": {"OggS"}, ".flac": {"fLaC"}, ".mp3": {"ID3", "\xff"}}

func inspectSound(data []byte, ext string) ([]string, error) {
	if signatures[ext] == nil {
		return nil, errors.New("a sound is a file that ends in .wav, .mp3, .ogg or .flac")
	} else if !slices.ContainsFunc(signatures[ext], func(s string) bool { return bytes.HasPrefix(data, []byte(s)) }) {
		return nil, fmt.Errorf("it is not a %s file, whatever its name", ext)
	}
	return nil, nil
}
