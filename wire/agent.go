package wire

// FromAgentLobby is a message to a remote agent that waits for seats. All that
// it says there is a [Hello].
type FromAgentLobby struct {
	Registered *Registration `json:"registered,omitempty"`
	Seat       *Seat         `json:"seat,omitempty"`
	Error      *Error        `json:"error,omitempty"`
}

// A Registration answers a remote agent's [Hello].
type Registration struct {
	Name string `json:"name"`
}
