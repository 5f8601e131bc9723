package moderation

import (
	"patchbay/internal/moderation/lexicon"
	"patchbay/internal/moderation/words"
)

func common(string) bool { return false }

// Judge gives the verdict on a message. It is safe for concurrent use.
func Judge(text string) Verdict {
	l := lexicon.Builtin()
	found := l.Find(words.Dictionary{Common: common, Wanted: l.Wanted}.Read(text))
	switch {
	case found.Has(lexicon.Threat):
		return Verdict{0.95, LevelSevere, ReasonThreat, TagNeutral}
	case found.Has(lexicon.Insult):
		return Verdict{0.8, LevelHurtful, ReasonHurtful, TagNeutral}
	case found.Has(lexicon.Spam):
		return Verdict{0.7, LevelHurtful, ReasonSpam, TagNeutral}
	case found.Has(lexicon.Sweet):
		return Verdict{Level: LevelNone, Tag: TagSweet}
	}
	return Verdict{Level: LevelNone, Tag: TagNeutral}
}
