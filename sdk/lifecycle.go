package sdk

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

// Status is where a version of a connector stands in its life.
type Status string

// The statuses. A connector that names none is beta.
const (
	Beta Status = "beta"
	// Active needs two weeks of live use with no critical incident.
	Active     Status = "active"
	Deprecated Status = "deprecated"
)

// MinNotice is the least time from a deprecation to its switch-off.
const MinNotice = 60 * 24 * time.Hour

// Deprecation gives the days, as 2027-01-31, on which a version's end was
// announced and from which a release may drop it.
type Deprecation struct {
	Announced string `json:"announced"`
	SwitchOff string `json:"switchOff"`
}

// Major returns the first number of a version.
func Major(version string) string {
	major, _, _ := strings.Cut(version, ".")
	return major
}

func (v validator) lifecycle(c *Connector) {
	v.need(slices.Contains([]Status{Beta, Active, Deprecated}, c.Status), "unknown status %q", c.Status)
	v.need(c.Status != Active || c.Record.MetSandbox, "a connector that has not met its service is beta")
	v.need((c.Status == Deprecated) == (c.Deprecation != nil), "Deprecation goes with the status deprecated")
	if d := c.Deprecation; d != nil {
		announced, errFrom := time.Parse(time.DateOnly, d.Announced)
		off, errTo := time.Parse(time.DateOnly, d.SwitchOff)
		v.need(cmp.Or(errFrom, errTo) == nil && off.Sub(announced) >= MinNotice, "a switch-off needs 60 days' notice")
	}
}

// Shape lists what flows can rely on in a connector: each trigger, action and
// field with its type, and which fields a user may leave out. A version keeps
// faith with its major if its shape has every line of the earlier one's, and
// requires nothing new.
func (c *Connector) Shape() (lines []string) {
	add := func(owner string, schema Schema, given bool) {
		lines = append(lines, owner)
		for _, f := range schema {
			lines = append(lines, fmt.Sprint(owner, ".", f.Key, " ", f.Type))
			if given && f.Required && f.Default == nil {
				lines = append(lines, fmt.Sprint(owner, ".", f.Key, requiredMark))
			}
			for _, option := range f.Options {
				lines = append(lines, fmt.Sprint(owner, ".", f.Key, " = ", option.Value))
			}
		}
	}
	for _, auth := range c.Auths() {
		add("auth."+string(auth.Type), auth.Fields, true)
	}
	for _, t := range c.Triggers {
		add(t.Key+".settings", t.SettingsSchema, true)
		add(t.Key+".output", t.OutputSchema, false)
	}
	for _, a := range c.Actions {
		add(a.Key+".input", a.InputSchema, true)
		add(a.Key+".output", a.OutputSchema, false)
	}
	return lines
}

const requiredMark = " required"

// Breaks returns what would stop a flow that was made for one shape from
// working with another: lines that are gone, after "-", and new requirements, after "+".
func Breaks(before, after []string) (breaks []string) {
	for _, line := range before {
		if !slices.Contains(after, line) && !strings.HasSuffix(line, requiredMark) {
			breaks = append(breaks, "- "+line)
		}
	}
	for _, line := range after {
		if field, needed := strings.CutSuffix(line, requiredMark); needed && !slices.Contains(before, line) &&
			slices.Contains(before, field[:strings.LastIndex(field, ".")]) {
			breaks = append(breaks, "+ "+line)
		}
	}
	return breaks
}
