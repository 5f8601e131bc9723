// Package moderation judges anonymous messages in English, Russian and
// Portuguese, offline, with a small embedded model and rules.
package moderation

// A Level says how bad a message is.
type Level string

// The levels, from the mildest.
const (
	LevelNone       Level = "none"
	LevelBorderline Level = "borderline"
	LevelHurtful    Level = "hurtful"
	LevelSevere     Level = "severe"
)

// A Reason says why a message has a level. It is empty at LevelNone.
type Reason string

// The reasons.
const (
	ReasonHurtful Reason = "hurtful"
	ReasonSpam    Reason = "spam"
	ReasonThreat  Reason = "threat"
)

// A Tag gives a message's tone.
type Tag string

// The tags.
const (
	TagSweet   Tag = "sweet"
	TagCurious Tag = "curious"
	TagSpicy   Tag = "spicy"
	TagAdvice  Tag = "advice"
	TagNeutral Tag = "neutral"
)

// A Sensitivity is a recipient's choice of how much to hold back.
type Sensitivity string

// The sensitivities.
const (
	Relaxed  Sensitivity = "relaxed"
	Balanced Sensitivity = "balanced"
	Strict   Sensitivity = "strict"
)

// A Verdict is the judgement of one message.
type Verdict struct {
	// Score, from 0 to 1, ranks how much the message deserves holding.
	Score  float64 `json:"score"`
	Level  Level   `json:"level"`
	Reason Reason  `json:"reason"`
	Tag    Tag     `json:"tag"`
}

// Held reports whether a recipient with this sensitivity has the message held
// back. An unknown sensitivity counts as Balanced.
func (v Verdict) Held(s Sensitivity) bool {
	switch v.Level {
	case LevelSevere:
		return true
	case LevelHurtful:
		return s != Relaxed
	case LevelBorderline:
		return s == Strict
	default:
		return false
	}
}
