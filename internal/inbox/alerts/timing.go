package alerts

import (
	"time"

	"patchbay/internal/account"
	"patchbay/internal/db"
	"patchbay/internal/inbox"
	"patchbay/internal/region"
)

// digestHour is by the clock of the account's time zone.
const digestHour = 9

// recipient is a user and their choices.
type recipient struct {
	*account.User
	inbox.NotificationSettings
}

func loadRecipient(r db.Reader, userID int64) (recipient, error) {
	user, err := account.Get(r, userID)
	if err != nil {
		return recipient{}, err
	}
	in, err := inbox.Load(r, userID)
	return recipient{user, in.Notifications}, err
}

// wants reports whether they take alerts one way. An address that nobody has
// confirmed may be a stranger's.
func (to recipient) wants(deviceID int64) bool {
	if deviceID == byMail {
		return to.EmailAlerts != inbox.EmailOff && !to.Unconfirmed
	}
	return to.WebPushEnabled
}

func (to recipient) takesDigest(deviceID int64) bool {
	return deviceID == byMail && to.EmailAlerts == inbox.EmailDaily
}

// isQuiet goes by the wall clock, so it follows summer time. Hours that end when
// they start are never quiet.
func isQuiet(q inbox.QuietHours, now time.Time) bool {
	if !q.Enabled {
		return false
	}
	clock := now.In(region.Region{TimeZone: q.TimeZone}.Zone()).Format("15:04")
	if q.Start <= q.End {
		return q.Start <= clock && clock < q.End
	}
	return q.Start <= clock || clock < q.End
}

// lastDigestTime returns the latest time for a digest that is not after now.
func lastDigestTime(now time.Time, zone *time.Location) time.Time {
	local := now.In(zone)
	year, month, day := local.Date()
	if local.Hour() < digestHour {
		day--
	}
	return time.Date(year, month, day, digestHour, 0, 0, 0, zone)
}
