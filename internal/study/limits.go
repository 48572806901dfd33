package study

// The limits keep the cost of a check in proportion, whatever is uploaded.
// docs/limits.md states them.
const (
	maxStudyBytes = 256 << 10 // the study file
	maxName       = 64        // characters in a name

	maxPageBytes  = 32 << 10  // the Markdown of one instruction
	maxPagesBytes = 512 << 10 // the Markdown of them all
	maxHTMLBytes  = 512 << 10 // one instruction, rendered
	maxCells      = 50_000    // in the tables of one instruction
	maxMediaBytes = 256 << 20 // all images, videos and demonstrations
	maxPages      = 20        // in one list of instructions
	maxTicks      = 20_000    // in a demonstration

	maxDonorBytes = 8 << 20 // a recording for a yoked player
	maxDonorTicks = 400_000
	maxPhrases    = 9 // of a coach

	maxTeams     = 10_000  // in a condition
	maxPlayers   = 64      // in a team
	maxSteps     = 10_000  // in a condition, with every repeat and order written out
	maxSeatSteps = 200_000 // in a study: each of those steps, times the seats of its session
	maxBalanced  = 6       // things in one Latin square

	maxQuestions     = 100 // in a questionnaire
	maxTextQuestions = 20  // of those
	maxOptions       = 50  // of a choice, or of consent
	maxLikert        = 11  // options of a Likert question
	maxTries         = 100 // at a quiz or the check

	maxBlock  = 100 // smallest blocks in one
	maxCuts   = 9   // between strata
	maxSlots  = 2000
	maxPlaces = 1_000_000 // in a slot, which is as good as no limit

	maxRules      = 200
	maxRehearsals = 5000 // times that rules are tried on made-up scores
)
