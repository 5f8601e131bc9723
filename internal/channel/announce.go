package channel

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/riverqueue/river"

	"patchbay/internal/alert"
	"patchbay/internal/db"
	"patchbay/internal/fault"
	"patchbay/internal/i18n"
	"patchbay/internal/notify"
	"patchbay/internal/throttle"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

const (
	announceEvery = 10 * time.Second
	// maxFlows is how many affected flows a message names.
	maxFlows = 15
)

type announceJob struct{}

func (announceJob) Kind() string { return "alert_announce" }

// Register adds the sending of alerts to a server's jobs.
func (s *Service) Register(jobs *db.Jobs) {
	db.Every(jobs, announceEvery, announceJob{}, s.Announce)
	river.AddWorker(jobs.Workers, river.WorkFunc(s.work))
}

// Announce queues a message to each channel for every trouble that has begun or
// ended. One transaction does that and marks the news as told.
func (s *Service) Announce(ctx context.Context) error {
	if news, err := alert.News(s.DB.Read(ctx), s.Now()); len(news) == 0 || err != nil {
		return err
	}
	baseURL, err := s.Settings.BaseURL(ctx)
	if err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *db.Tx) error {
		news, err := alert.TakeNews(tx, s.Now())
		if err != nil {
			return err
		}
		for _, a := range news {
			if err := s.announce(tx, a, baseURL); err != nil {
				return fmt.Errorf("announce alert %d: %w", a.ID, err)
			}
		}
		return nil
	})
}

// Forget deletes the chat messages that came with a backup, and the news of troubles
// that had ended, which the old server may have sent. Open alerts stay on the pages.
func Forget(tx *db.Tx) error { return errors.Join(tx.Dequeue(chatJob{}), alert.ForgetEndings(tx)) }

func (s *Service) announce(tx *db.Tx, a alert.Alert, baseURL string) error {
	channels, err := s.audience(tx.Reader, a)
	if err != nil {
		return err
	}
	m := message{alert: a, link: baseURL + a.Path()}
	if err := tx.Get(&m.workspace.Name, `SELECT name FROM workspaces WHERE id = $1`, a.WorkspaceID); err != nil {
		return err
	}
	flows, err := s.Board.Affected(tx.Reader, a)
	if err != nil {
		return err
	}
	for _, f := range flows {
		m.flows = append(m.flows, f.Name)
	}
	for _, c := range channels {
		subject, text := m.in(s.Texts.Locale(c.Language, nil))
		if c.Kind == Email {
			err = s.Mailer.Queue(tx, notify.Mail{To: c.Address, Subject: subject, Text: text, AboutID: c.ID})
		} else {
			err = tx.Enqueue(chatJob{c.WorkspaceID, c.ID, text}, 0)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// audience leaves out the channels that a broken connection has taken with it. If
// no other is left, it is the owners, by mail, but for an address that may be a stranger's.
func (s *Service) audience(r db.Reader, a alert.Alert) ([]Channel, error) {
	channels, err := list(r, a.WorkspaceID)
	if err != nil {
		return nil, err
	}
	affected := func(c Channel) bool { return c.ConnectionID == a.SubjectID }
	others := slices.DeleteFunc(slices.Clone(channels), affected)
	if a.Open() {
		channels = others
	}
	if len(others) > 0 {
		return channels, nil
	}
	var owners []Channel
	err = r.Select(&owners, `
		SELECT u.id, 'email' AS kind, u.email AS address, u.language FROM members m JOIN users u ON u.id = m.user_id
		WHERE m.workspace_id = $1 AND m.role = $2 AND NOT u.unconfirmed`, a.WorkspaceID, workspace.Owner)
	return append(channels, owners...), err
}

// message holds nothing from an event or a provider, only names that the
// workspace's own people chose.
type message struct {
	alert     alert.Alert
	workspace workspace.Workspace
	link      string
	flows     []string
}

func (m message) in(l i18n.Locale) (subject, text string) {
	subject = l.Phrase(m.alert.Ending())
	lines := []string{subject}
	if m.alert.Open() {
		subject = l.Phrase(m.alert.Headline())
		lines = []string{subject, l.Phrase(m.alert.Advice())}
		if flows := m.flows; len(flows) > 0 {
			if len(flows) > maxFlows {
				flows = append(flows[:maxFlows:maxFlows], "…")
			}
			lines = append(lines, l.T("Affected flows: %s", strings.Join(flows, ", ")))
		}
	}
	lines = append(lines, l.T("Workspace: %s", m.workspace.Title(l))+"\n"+m.link)
	return "Patchbay: " + subject, strings.Join(lines, "\n\n")
}

var errMailFailed = fault.New(http.StatusBadGateway, "MAIL_FAILED", "The mail server did not take the message. Check the address, and the server's mail settings.")

// testRule keeps tests from becoming a way to mail strangers.
var testRule = throttle.Rule{Name: "test alert", Limit: 10, Window: time.Hour}

// Test sends a message at once, outside the queue, so that its error can be shown.
func (s *Service) Test(ctx context.Context, who workspace.Access, id int64) error {
	c, err := get(s.DB.Read(ctx), who.ID, id)
	if err != nil {
		return fmt.Errorf("channel %d: %w", id, err)
	}
	if err := s.Limiter.Do(ctx, nil, testRule.For(strconv.FormatInt(who.UserID, 10))); err != nil {
		return err
	}
	baseURL, err := s.Settings.BaseURL(ctx)
	if err != nil {
		return err
	}
	l := s.Texts.Locale(c.Language, nil)
	text := l.T("This is a test. Alerts about the workspace “%s” will arrive here.", who.Title(l)) + fmt.Sprintf("\n\n%s/w/%d/alerts", baseURL, who.ID)
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	switch {
	case c.Kind == Telegram:
		return s.post(ctx, c, text)
	case !s.Mailer.Enabled():
		return errNoMail
	}
	err = s.Mailer.Send(ctx, notify.Mail{To: c.Address, Subject: l.T("Patchbay: a test alert"), Text: text, MessageID: rand.Text()})
	if _, forPeople := errors.AsType[*sdk.Error](err); err != nil && !forPeople {
		return errors.Join(errMailFailed, err)
	}
	return err
}
