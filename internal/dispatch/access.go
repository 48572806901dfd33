package dispatch

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"github.com/drillhall/drillhall/internal/cue"
	"github.com/drillhall/drillhall/internal/director"
	"github.com/nats-io/nats-server/v2/server"
)

// A Party is the name under which something connects to an embedded server's port.
type Party string

// The parties, besides each [Simulation].
const (
	Workers  Party = "worker"
	Director Party = "director"
	hubParty Party = "hub"
)

const simulationPrefix = "simulation."

var nameForm = regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`)

// Simulation returns the party of one that runs outside drillhall.
func Simulation(name string) (Party, error) {
	if !nameForm.MatchString(name) {
		return "", fmt.Errorf("a simulation's name is up to 64 letters, digits, hyphens and underscores, not %q", name)
	} else if name == director.Hosted {
		return "", fmt.Errorf("the server's own trials have the name %s, so choose another", name)
	}
	return Party(simulationPrefix + name), nil
}

// subjects returns those that a party may publish and subscribe to, or none for a stranger.
func (p Party) subjects() (publish, subscribe []string) {
	name, isSimulation := strings.CutPrefix(string(p), simulationPrefix)
	switch {
	case p == hubParty:
		return []string{">"}, []string{">"}
	case p == Workers:
		const claims, files = "KV_" + claimsBucket, "OBJ_" + filesBucket // their streams
		return []string{
			cue.FromSimulations + ".>", beatSubject, reportSubject, "_INBOX.>", "$KV." + claimsBucket + ".>", "$O." + filesBucket + ".>",
			"$JS.API.STREAM.INFO." + claims, "$JS.API.STREAM.INFO." + files, "$JS.API.STREAM.PURGE." + files,
			"$JS.API.STREAM.MSG.GET." + files, "$JS.API.DIRECT.GET." + files + ".>",
		}, []string{cue.FromDirector + ".>", workerSubjects + ">", "_INBOX.>"}
	case p == Director:
		return []string{cue.FromDirector + ".>"}, []string{cue.FromSimulations + ".>"}
	case isSimulation && nameForm.MatchString(name):
		return []string{cue.FromSimulations + "." + name + ".>"}, []string{cue.FromDirector + "." + name + ".>"}
	}
	return nil, nil
}

// A Secret is the source of every party's password, so that a new one needs no restart.
type Secret string

func (s Secret) password(p Party) string {
	return hex.EncodeToString(derive([]byte(s), string(p))[:16])
}

func derive(secret []byte, purpose string) []byte {
	mac := hmac.New(sha256.New, secret)
	mac.Write([]byte(purpose))
	return mac.Sum(nil)
}

// URL adds a party's credentials to a server's address.
func (s Secret) URL(address url.URL, p Party) string {
	address.User = url.UserPassword(string(p), s.password(p))
	return address.String()
}

// Check implements [server.Authentication].
func (s Secret) Check(c server.ClientAuthentication) bool {
	p := Party(c.GetOpts().Username)
	publish, subscribe := p.subjects()
	if s == "" || publish == nil || !hmac.Equal([]byte(c.GetOpts().Password), []byte(s.password(p))) {
		return false
	}
	c.RegisterUser(&server.User{Username: string(p), Permissions: &server.Permissions{
		Publish: &server.SubjectPermission{Allow: publish}, Subscribe: &server.SubjectPermission{Allow: subscribe},
	}})
	return true
}
