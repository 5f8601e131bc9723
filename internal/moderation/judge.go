package moderation

import (
	_ "embed"
	"math"

	"patchbay/internal/moderation/lexicon"
	"patchbay/internal/moderation/model"
)

// packed is written by tools/train. Its licence is in docs/moderation.md.
//
//go:embed weights.bin
var packed string

var weights = model.Weights(packed)

// The scores at which the levels begin.
const (
	borderlineFrom = 0.35
	hurtfulFrom    = 0.5
	severeFrom     = 0.9
)

// longestText is how many bytes are read of a text, which is over ten times the longest message.
const longestText = 16 << 10

// Judge gives the verdict on a message. It is safe for concurrent use.
func Judge(text string) Verdict {
	m := model.Read(text[:min(len(text), longestText)], weights.Vocabulary())
	if len(m.Words) == 0 {
		return Verdict{Level: LevelNone, Tag: TagNeutral}
	}
	a := weights.Assess(&m)
	v := Verdict{Score: math.Floor(score(a)*1e4) / 1e4, Reason: ReasonHurtful}
	switch {
	case a.Threat:
		v.Reason = ReasonThreat
	case !a.Severe && a.Spam > a.Abuse:
		v.Reason = ReasonSpam
	}
	switch {
	case v.Score >= severeFrom:
		v.Level = LevelSevere
	case v.Score >= hurtfulFrom:
		v.Level = LevelHurtful
	case v.Score >= borderlineFrom:
		v.Level = LevelBorderline
	default:
		v.Level, v.Reason = LevelNone, ""
	}
	v.Tag = tag(&m, a, v.Level)
	return v
}

// score spreads the margins over the levels' ranges.
func score(a model.Assessment) float64 {
	logistic := func(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
	margin := max(a.Abuse, a.Spam)
	switch {
	case a.Severe:
		return severeFrom + (1-severeFrom)*logistic(margin/4)
	case margin >= 0:
		return hurtfulFrom + (severeFrom-hurtfulFrom)*margin/(margin+3)
	default:
		return logistic(0.8 * margin)
	}
}

func tag(m *model.Message, a model.Assessment, level Level) Tag {
	switch {
	case m.Has(lexicon.Spicy, lexicon.Harassment):
		return TagSpicy
	case level == LevelHurtful, level == LevelSevere:
		return TagNeutral
	case m.Has(lexicon.Advice):
		return TagAdvice
	case m.Question:
		return TagCurious
	case !m.Has(lexicon.Distress, lexicon.Rude) && (a.Odds[model.Sweet] > 0.5 || m.Has(lexicon.Sweet) && a.Odds[model.Sweet] > -2):
		return TagSweet
	case m.Has(lexicon.Asking):
		return TagCurious
	case a.Odds[model.Advice] > 1:
		return TagAdvice
	default:
		return TagNeutral
	}
}
