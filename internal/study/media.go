package study

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/recording"
)

// The extensions that a page can show.
var (
	videos     = []string{".mp4", ".webm"}
	extensions = slices.Concat([]string{".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp"}, videos, []string{recording.Ext})
)

// freeze adds an image, video or demonstration to the study's media, and returns
// its name there.
func (c *checker) freeze(dir, ref string) (string, error) {
	if strings.HasPrefix(ref, "//") || strings.Contains(ref, "://") {
		return "", errors.New("pages make no request to another site; save it in the study's folder, and give its relative path")
	}
	if unescaped, err := url.PathUnescape(ref); err == nil {
		ref = unescaped
	}
	name, err := locate(dir, ref)
	if err != nil {
		return "", err
	}
	if frozen, ok := c.frozen[name]; ok {
		return frozen, nil
	}
	i := slices.IndexFunc(extensions, func(ext string) bool { return strings.HasSuffix(strings.ToLower(name), ext) })
	if i < 0 {
		return "", fmt.Errorf("its name must end in one of: %s", strings.Join(extensions, ", "))
	}
	ext := extensions[i]
	data, err := c.folder.read(name, maxMediaBytes-c.mediaBytes)
	switch {
	case errors.Is(err, errTooLarge):
		return "", fmt.Errorf("a study's images and videos can be up to %d MiB in all", maxMediaBytes>>20)
	case err != nil:
		return "", err
	case len(data) == 0:
		return "", errors.New("it is empty")
	}
	if ext == recording.Ext {
		if err := c.checkDemonstration(data); err != nil {
			return "", err
		}
	}
	c.mediaBytes += len(data)
	sum := sha256.Sum256(data)
	id := fmt.Sprintf("%x%s", sum[:16], ext)
	c.media[id], c.frozen[name] = data, id
	return id, nil
}

// checkDemonstration reads a recording through. It does not play it again, since
// the game's rules may have changed, and a frozen study must still load.
func (c *checker) checkDemonstration(data []byte) error {
	r, err := recording.NewReader(bytes.NewReader(data))
	if err != nil {
		return err
	}
	defer r.Close()
	if _, err := c.games.Find(r.Header.Game); err != nil {
		return err
	}
	for r.Next() {
		if r.Tick().Tick > maxTicks {
			return fmt.Errorf("a demonstration can have up to %d ticks; record a shorter game", maxTicks)
		}
	}
	switch {
	case r.Err() != nil:
		return r.Err()
	case r.Result() == nil:
		return errors.New("the recording is cut short; copy or record it again")
	case r.Tick().Tick < 1:
		return errors.New("the recording holds no play")
	}
	return nil
}
