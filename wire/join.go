package wire

// An Invitation describes the study behind a link for joining.
type Invitation struct {
	Title   string   `json:"title"`
	Methods []Method `json:"methods"`

	// Parameter names the part of the link's query that holds a recruiter's ID.
	Parameter string `json:"parameter,omitempty"`

	// Closed says why nobody new is taken. Those who have joined can still return.
	Closed *Error `json:"closed,omitempty"`
}

// A Method is a way to join a study.
type Method string

// The methods.
const (
	ByLink      Method = "link"      // anyone who has the invitation, anonymously
	ByPassword  Method = "password"  // with a name and password of their choosing
	ByRecruiter Method = "recruiter" // with the ID that a recruiter gave them
	ByRoster    Method = "roster"    // by a personal link from staff
)

// An Application asks to join, or to return. An empty one joins by link.
type Application struct {
	ID string `json:"id,omitempty"` // a recruiter's, which always leads to the same enrolment

	Name      string `json:"name,omitempty"`
	Password  string `json:"password,omitempty"`
	Returning bool   `json:"returning,omitempty"` // to sign in, and not to register
}

// An Enrolment answers an [Application].
type Enrolment struct {
	Participant string `json:"participant"` // the pseudonym that the data will carry
	Token       string `json:"token"`       // the secret in the personal link
}
