package delivery

import (
	"strconv"
	"time"

	"patchbay/internal/db"
	"patchbay/internal/run"
	"patchbay/sdk"
)

// dailyLimitKey is the setting by which a connector whose calls cost money, or
// reach strangers, bounds the steps that one connection begins in a day.
const dailyLimitKey = "daily_limit"

// allowance counts the steps begun in the 24 hours from the first of them.
type allowance struct {
	// Until is in Unix milliseconds.
	Until int64 `json:"until"`
	Used  int   `json:"used"`
}

func (a allowance) at(now time.Time) allowance {
	if now.UnixMilli() >= a.Until {
		return allowance{Until: now.Add(24 * time.Hour).UnixMilli()}
	}
	return a
}

// dailyLimit is 0 if the connection has none.
func (l *lane) dailyLimit() int {
	text, _ := sdk.Scalar(l.conn.Settings[dailyLimitKey])
	limit, _ := strconv.Atoi(text)
	return max(limit, 0)
}

// overLimit reports a step that the day has no room for. A retry takes none, and
// one that a person has released goes regardless.
func (l *lane) overLimit(t *task, now time.Time) bool {
	limit := l.dailyLimit()
	return limit > 0 && t.Attempts == 0 && !t.Released && l.pace.Day.at(now).Used >= limit
}

// spend counts a step that is about to make its first call.
func (l *lane) spend(t *task, now time.Time) {
	if t.Attempts == 0 && l.dailyLimit() > 0 {
		l.pace.Day = l.pace.Day.at(now)
		l.pace.Day.Used++
	}
}

// holdOver holds a step for a person, since by tomorrow a flood would be sent after
// all. If the limit may just have been raised, the lane reads it again instead.
func (l *lane) holdOver(r db.Reader, t *turn, task *task) (blocked bool, err error) {
	row, err := readLane(r, l.ConnectionID)
	if err != nil {
		return false, err
	}
	if t.more = true; row.Version != l.conn.Version {
		t.stale = true
		return true, nil
	}
	t.finished = append(t.finished, task.stop(run.Held, sdk.Errorf(sdk.KindRateLimit, CodeDailyLimit,
		"The connection has reached its daily limit of %d. If these runs are genuine, release them or raise the limit.", l.dailyLimit())))
	return false, nil
}
