package game

// A Talker is a [State] that says who can hear whom, in a trial where people
// have microphones. In any other, all the players share the channel [Team].
// What is said aloud never reaches a game.
type Talker interface {
	// Voice is called between ticks. Its result shares no memory that later steps change.
	Voice(Role) Voice
}

// A Voice says how the holder of a role speaks and hears. Only Place may change during a trial.
type Voice struct {
	// Label is what the others know them as, by default the names of their roles.
	Label string

	// Channels lists those that they speak and listen on, the usual one first. On
	// any but [Near], all who share the channel hear one another at any distance.
	Channels []string

	// Place is where they stand. Without one, they have no part in talk on [Near].
	Place *Place

	// Oversees lets them hear anyone, and speak to one or to all, in place of any channel.
	Oversees bool

	// Types says that the game has a command for typing to others, so the page need offer none.
	Types bool
}

// The channels that the platform knows. A game may name others, such as a side's.
const (
	Team  = "team"
	Near  = "near"  // comes from where the speaker stands, and fades with distance
	Radio = "radio" // sounds like one
)

// A Place is a point on the ground, with x to the right on a plan and z down it.
type Place struct {
	X, Z    float64
	Heading float64 // in degrees, from +x towards +z
	Earshot float64 // how far their own voice carries
}
