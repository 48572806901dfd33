package desk

import "slices"

// A Role is a kind of account.
type Role string

// The roles.
const (
	Owner     Role = "owner"
	Assistant Role = "assistant"
	Analyst   Role = "analyst"
)

// A Right is something that a role may do.
type Right string

// The rights.
const (
	SeeProgress   Right = "progress"   // studies, the live screen and the log, by pseudonym
	SeeConditions Right = "conditions" // and whatever would give them away
	SeeNames      Right = "names"      // and personal links
	Run           Right = "run"        // intervene, watch, add a roster, and pause a study
	Export        Right = "export"
	Manage        Right = "manage" // studies, pay, withdrawals and accounts
)

// An Account is a member of staff.
type Account struct {
	Name    string `json:"name"`
	Role    Role   `json:"role"`
	Blinded bool   `json:"blinded,omitempty"` // only an assistant can be

	// Password is only ever sent to the server. Left out of a change, it stays as it is.
	Password string `json:"password,omitempty"`
}

// Rights lists what an account may do.
func (a Account) Rights() []Right {
	switch {
	case a.Role == Owner:
		return []Right{SeeProgress, SeeConditions, SeeNames, Run, Export, Manage}
	case a.Role == Analyst:
		return []Right{SeeProgress, SeeConditions, Export}
	case a.Role == Assistant && a.Blinded:
		return []Right{SeeProgress, SeeNames, Run}
	case a.Role == Assistant:
		return []Right{SeeProgress, SeeConditions, SeeNames, Run}
	}
	return []Right{}
}

// May reports whether an account has a right.
func (a Account) May(r Right) bool { return slices.Contains(a.Rights(), r) }

// Me says who is asking.
type Me struct {
	Account *Account `json:"account,omitempty"` // unless they have yet to sign in
	Rights  []Right  `json:"rights"`
	ByKey   bool     `json:"by_key,omitempty"` // they hold the server's key, which acts as an owner
	SetUp   bool     `json:"set_up,omitempty"` // there is no account yet

	Exercises bool `json:"exercises,omitempty"` // this program can run them
}

// Credentials sign in, or with New change one's own password.
type Credentials struct {
	Name     string `json:"name,omitempty"`
	Password string `json:"password"`
	New      string `json:"new,omitempty"`
}

// A ServerKey is a new key for the server, in place of the old.
type ServerKey struct {
	Key string `json:"key"`
}
