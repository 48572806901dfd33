package game

// A Packer is [Rules] whose views have a packed form: a fixed list of bounded
// numbers, for agents that learn. It is made from the view alone, so it can
// give nothing away, and an agent gets in a study the numbers that it was
// trained on.
//
// Trained agents rest on the order and meaning of the features, so a game
// keeps both for as long as it keeps its name.
type Packer interface {
	// Features declares the numbers that a role is given, in order.
	Features(Role) []Feature

	// Pack sets every element of into, which has one for each feature, from
	// what [State.View] gave the role.
	Pack(role Role, view any, into []float32)
}

// A Feature declares one number of a packed view. Learning goes best if its
// bounds are about -1 and 1.
type Feature struct {
	Name string  `json:"name"` // lower case with underscores
	Low  float32 `json:"low"`
	High float32 `json:"high"`
	Doc  string  `json:"doc"`
}

// A QuickPacker is a [State] that can be trained on without allocating. Making
// a view and a map of scores often costs more than a step does.
type QuickPacker interface {
	// Pack gives the same numbers as [Packer.Pack] would, from the role's view.
	Pack(role Role, into []float32)

	// Total returns the score of that name.
	Total() float64
}
