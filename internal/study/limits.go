package study

// The limits keep the cost of a check in proportion, whatever is uploaded.
// docs/study.md states them.
const (
	maxStudyBytes    = 256 << 10 // the study file
	maxExpandedBytes = 1 << 20   // what its aliases add when written out
	maxTokens        = 50_000    // its keys, values and punctuation marks
	maxTabs          = 1000      // tab characters in it
	maxDepth         = 32        // lists and mappings inside one another
	maxWidth         = 1000      // entries in one list or mapping
	maxKey           = 100       // characters in a key
	maxName          = 64        // characters in a name

	maxPageBytes  = 32 << 10  // the Markdown of one instruction
	maxPagesBytes = 512 << 10 // the Markdown of them all
	maxHTMLBytes  = 512 << 10 // one instruction, rendered
	maxCells      = 50_000    // in the tables of one instruction
	maxMediaBytes = 256 << 20 // all images and videos
	maxPages      = 20        // in one list of instructions

	maxTeams     = 10_000  // in a condition
	maxPlayers   = 64      // in a team
	maxSteps     = 10_000  // in a condition, with every repeat written out
	maxSeatSteps = 200_000 // in a study: each of those steps, times the seats of its session

	maxMistakes = 500
)
