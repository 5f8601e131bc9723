package alerts

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"strconv"
	"sync"
	"time"

	"patchbay/internal/fault"
	"patchbay/internal/inbox/webpush"
	"patchbay/internal/notify"
	"patchbay/internal/throttle"
)

const trialTimeout = 15 * time.Second

var (
	trials = throttle.Rule{Name: "inbox test alerts", Limit: 10, Window: 10 * time.Minute}

	errNowhere = fault.New(http.StatusConflict, "NO_ALERTS", "There is nowhere to send a test. Switch on e-mail, or add a device.")
	errGone    = fault.New(http.StatusConflict, "DEVICE_GONE", "A device no longer takes notifications, and has been removed. Add it again.")
)

// Try sends a test every way that is switched on, even in quiet hours. It
// bypasses the queue in order to report the first failure.
func (s *Service) Try(ctx context.Context, userID int64) error {
	to, err := loadRecipient(s.DB.Read(ctx), userID)
	if err != nil {
		return err
	}
	var devices []Device
	if to.WebPushEnabled {
		if devices, err = s.Devices(ctx, userID); err != nil {
			return err
		}
	}
	mailed := to.wants(byMail) && s.Mailer.Enabled()
	if !mailed && len(devices) == 0 {
		return errNowhere
	}
	if err := s.Limiter.Do(ctx, nil, trials.For(strconv.FormatInt(userID, 10))); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, trialTimeout)
	defer cancel()
	l := s.Texts.Locale(to.Language, nil)
	test := webpush.Notification{Title: l.T("A test from your inbox"), Body: l.T("Alerts reach you here."), Path: SettingsPath, Tag: rand.Text()}

	var sends sync.WaitGroup
	failures := make([]error, len(devices)+1)
	for i, device := range devices {
		sends.Go(func() {
			if err := s.push(ctx, device.ID, test); errors.Is(err, webpush.ErrGone) {
				failures[i] = errGone
			} else if err != nil {
				failures[i] = undelivered(device.Service)
			}
		})
	}
	if mailed {
		if err := s.Mailer.Send(ctx, notify.Mail{To: to.Email, Subject: test.Title, Text: test.Body + "\n"}); err != nil {
			failures[len(devices)] = undelivered(to.Email)
		}
	}
	sends.Wait()
	return cmp.Or(failures...)
}

// undelivered gives no cause, which could name the operator's mail server or proxy.
func undelivered(to string) error {
	return fault.New(http.StatusBadGateway, "TEST_UNDELIVERED", "The test could not be sent to %s. Try again later, or tell whoever runs this server.", to)
}
