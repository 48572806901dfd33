package wire

// Voice is set up over the trial socket, and its sound travels by WebRTC. Those
// who have a part in it are known by their index in [VoiceTerms.People].

// MaxTalkers is how many can talk in one trial. With more, an answer might not fit in a message.
const MaxTalkers = 24

// VoiceTerms say how a person can talk in a trial.
type VoiceTerms struct {
	People []Talker `json:"people"`
	Self   int      `json:"self"`

	// Channels lists those that they may speak on, the usual one first.
	Channels []string `json:"channels"`
	Oversees bool     `json:"oversees,omitempty"` // their channels are [ToAll] and [ToOne]
	Types    bool     `json:"types,omitempty"`    // the game has its own way to type

	Recorded Recorded `json:"recorded"`
}

// A Talker is a person in a trial.
type Talker struct {
	Label string   `json:"label,omitempty"`
	Roles []string `json:"roles"`
}

// Recorded says whether a person's voice is kept.
type Recorded string

// The answers.
const (
	RecordedNever    Recorded = "never"
	RecordedAlways   Recorded = "always"    // they consented beforehand
	RecordedIfAgreed Recorded = "if_agreed" // while [Talk.Agreed] is set
)

// The channels of one who oversees.
const (
	ToAll = "all"
	ToOne = "one"
)

// ToVoice has exactly one member.
type ToVoice struct {
	Call   bool    `json:"call,omitempty"`   // asks for an [CallOffer], and ends any earlier call
	Answer string  `json:"answer,omitempty"` // to that, in SDP
	Talk   *Talk   `json:"talk,omitempty"`
	Text   *Remark `json:"text,omitempty"`
}

// FromVoice has exactly one member.
type FromVoice struct {
	Offer *CallOffer `json:"offer,omitempty"`
	Mix   *Mix       `json:"mix,omitempty"`
	Text  *Remark    `json:"text,omitempty"`

	// Unavailable answers a call if the server has no port for voice.
	Unavailable bool `json:"unavailable,omitempty"`
}

// A CallOffer has one audio section for each person, in their order. The caller
// sends in their own, and receives in the rest.
type CallOffer struct {
	SDP   string `json:"sdp"`
	Port  int    `json:"port"` // for both UDP and TCP
	Relay *Relay `json:"relay,omitempty"`
}

// A Relay is a TURN server.
type Relay struct {
	URLs       []string `json:"urls"`
	Username   string   `json:"username"`
	Credential string   `json:"credential"`
}

// Talk stands until the next, or until the socket closes.
type Talk struct {
	Channel string `json:"channel,omitempty"` // with none, their sound goes nowhere
	To      int    `json:"to,omitempty"`      // for [ToOne]

	Unheard []int `json:"unheard,omitempty"` // whom they choose not to hear
	Agreed  bool  `json:"agreed,omitempty"`  // to being recorded
	Mic     bool  `json:"mic,omitempty"`     // they have one that works
}

// A Remark is typed. It reaches those who would have heard it said, and its sender.
type Remark struct {
	From    int    `json:"from,omitempty"` // which the server fills in
	Channel string `json:"channel"`
	To      int    `json:"to,omitempty"` // for [ToOne]
	Text    string `json:"text"`
}

// A Mix says how to play each voice that now reaches a person. It is sent whenever it changes.
type Mix struct {
	Voices []Heard `json:"voices"`

	// Voiceless lists those whom they might hear, but who have no call or no microphone.
	Voiceless []int `json:"voiceless"`
}

// Heard is one voice in a [Mix].
type Heard struct {
	From     int     `json:"from"`
	Channel  string  `json:"channel"`
	Speaking bool    `json:"speaking,omitempty"`
	Gain     float64 `json:"gain"` // from 0 to 1

	// Bearing is in degrees to the right of straight ahead, from -180 to 180.
	Bearing float64 `json:"bearing,omitempty"`
}
