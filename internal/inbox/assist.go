package inbox

import (
	"context"
	"math/rand/v2"
	"net/http"
	"strconv"
	"time"

	"patchbay/internal/fault"
	"patchbay/internal/i18n"
	"patchbay/internal/throttle"
)

const suggestionsShown = 3

// perDrafter keeps one user from running up the operator's bill.
var perDrafter = throttle.Rule{Name: "drafts", Limit: 30, Window: time.Hour}

var errNoDrafter = fault.New(http.StatusNotFound, "NO_DRAFTS", "This server is not set up to draft replies.")

var written = []string{
	i18n.Mark("What is one thing you would like to get better at?"),
	i18n.Mark("What is the best advice you have been given?"),
	i18n.Mark("What are you working on right now?"),
	i18n.Mark("What would you do differently if you started again?"),
	i18n.Mark("What made you smile this week?"),
	i18n.Mark("Which decision are you most proud of?"),
	i18n.Mark("What do people often get wrong about your work?"),
	i18n.Mark("What have you changed your mind about lately?"),
	i18n.Mark("What are your plans for the coming year?"),
}

// Suggestions returns a few questions that a visitor might ask, or none if the
// recipient offers none.
func (s *Service) Suggestions(to *Inbox, l i18n.Locale) []string {
	questions := []string{}
	if !to.Messages.OfferSuggestions || !to.IsAcceptingMessage {
		return questions
	}
	if s.Suggester != nil {
		if offered := s.Suggester(l.Language); len(offered) > 0 {
			return offered[:min(len(offered), suggestionsShown)]
		}
	}
	for _, i := range rand.Perm(len(written))[:suggestionsShown] {
		questions = append(questions, l.T(written[i]))
	}
	return questions
}

// Draft returns an answer to a message for its recipient to edit. It stores nothing.
func (s *Service) Draft(ctx context.Context, userID, id int64, lang i18n.Language) (string, error) {
	m, err := s.Message(ctx, userID, id)
	if err != nil {
		return "", err
	} else if s.Drafter == nil {
		return "", errNoDrafter
	}
	if err := s.Limiter.Do(ctx, nil, perDrafter.For(strconv.FormatInt(userID, 10))); err != nil {
		return "", err
	}
	return s.Drafter(ctx, m, lang)
}
