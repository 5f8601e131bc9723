package assistant

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"patchbay/internal/db"
	"patchbay/internal/i18n"
	"patchbay/internal/inbox"
	"patchbay/internal/moderation"
)

const questionsInstructions = `Write 12 different, friendly, open questions that a visitor could send anonymously to a person or a small business. Keep each under 100 characters, and avoid sensitive subjects. Write them in the "language" that the user's turn names.
Answer with one JSON object and nothing else: {"questions":["...","..."]}`

const (
	keepQuestions  = time.Hour
	retryQuestions = time.Minute
)

type questionList struct {
	Questions []string `json:"questions"`
}

// valid holds if a visitor could send each question as it is.
func (l *questionList) valid() bool {
	return len(l.Questions) > 0 && len(l.Questions) <= 50 && !slices.ContainsFunc(l.Questions, func(q string) bool {
		return !fits(q, inbox.MinContent, inbox.MaxContent) || moderation.Judge(q).Held(moderation.Balanced)
	})
}

// pool is one language's questions. All inboxes share it, so that the number of
// calls does not grow with the number of visits or of users.
type pool struct {
	mu        sync.Mutex
	questions []string
	due       time.Time
	refilling bool
}

// Suggest returns the questions at hand, shuffled, and asks for new ones if
// they are old. It never waits for the endpoint, so at first it has none.
func (a *Assistant) Suggest(lang i18n.Language) []string {
	p := a.pools[lang]
	if p == nil {
		return nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.refilling && !a.env.Now().Before(p.due) {
		p.refilling = true
		a.stale <- lang // There is room for each language once.
	}
	questions := slices.Clone(p.questions)
	rand.Shuffle(len(questions), func(i, j int) { questions[i], questions[j] = questions[j], questions[i] })
	return questions
}

// Register refills the questions in the background.
func (a *Assistant) Register(jobs *db.Jobs) {
	jobs.Loops = append(jobs.Loops, func(ctx context.Context) {
		for {
			select {
			case <-ctx.Done():
				return
			case lang := <-a.stale:
				a.refill(ctx, lang)
			}
		}
	})
}

// refill keeps the old questions if it gets no new ones.
func (a *Assistant) refill(ctx context.Context, lang i18n.Language) {
	var list questionList
	answered := a.ask(ctx, a.questions, questionsInstructions, input{Language: lang.Name()}, &list)
	p := a.pools[lang]
	p.mu.Lock()
	defer p.mu.Unlock()
	p.refilling, p.due = false, a.env.Now().Add(retryQuestions)
	if answered {
		p.questions, p.due = slices.Compact(slices.Sorted(slices.Values(list.Questions))), a.env.Now().Add(keepQuestions)
	}
}
