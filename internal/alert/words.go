package alert

import (
	"fmt"

	"patchbay/internal/run"
	"patchbay/sdk"
)

// wording is what is said of a kind. The first two take the subject's name.
type wording struct{ began, ended, advice string }

var wordings = map[Kind]wording{
	ConnectionDown: {
		"The connection “%s” is not working.", "The connection “%s” works again.",
		"Nothing is lost: Patchbay keeps trying, and will deliver what is waiting by itself.",
	},
	ConnectionRevoked: {
		"The connection “%s” needs reconnecting.", "The connection “%s” works again.",
		"The service no longer accepts its credentials. Events are kept, and will be delivered once you reconnect.",
	},
	ConnectionDeaf: {
		"The connection “%s” cannot receive events.", "The connection “%s” receives events again.",
		"Patchbay keeps trying, and will go on from where it stopped.",
	},
	TriggerFailing: {
		"The flow “%s” cannot check for new events.", "The flow “%s” checks for new events again.",
		"Patchbay keeps trying, and will go on from where it stopped.",
	},
	CalendarPaused: {
		"The calendar “%s” is not in sync.", "The calendar “%s” is in sync again.",
		"Changes are kept on both sides, and will be merged once the cause is gone.",
	},
	ConnectorFailing: {
		"Too many calls to %s are failing on this server.", "Calls to %s are back to normal.",
		"More than one call in twenty has failed over 15 minutes, counting all workspaces. An admin can see the errors under Server, Monitoring.",
	},
	RunFailed: {
		"Runs of “%s” have failed.", "No failed runs of “%s” remain.",
		"Their events are kept. Correct the cause, then replay them.",
	},
	RunUnknown: {
		"Runs of “%s” may or may not have been delivered.", "No runs of “%s” are in doubt any more.",
		"The service gave no clear answer. Check whether they arrived, then tell Patchbay.",
	},
	RunHeld: {
		"Runs of “%s” are held, and wait for you.", "No runs of “%s” are held any more.",
		"They have failed for days, or are over a daily limit. Their events are kept: release them, or discard them.",
	},
}

// Open reports whether the trouble goes on.
func (a Alert) Open() bool { return a.ResolvedAt.IsZero() }

// Headline says what went wrong. Like the other sentences it quotes neither an
// event nor a provider, so it can be sent anywhere.
func (a Alert) Headline() sdk.Phrase { return sdk.Say(wordings[a.Kind].began, a.Subject) }

// Ending says that the trouble is over.
func (a Alert) Ending() sdk.Phrase { return sdk.Say(wordings[a.Kind].ended, a.Subject) }

// Advice says what happens next, or what to do.
func (a Alert) Advice() sdk.Phrase {
	if a.Problem.V != nil && a.Problem.V.Code == CodeMassDeletion {
		return sdk.Say("Many events have vanished there at once. Open the calendars to put them back, or to cancel them here too.")
	}
	return sdk.Phrase{Format: wordings[a.Kind].advice}
}

// Status is that of the runs that the trouble has stopped.
func (a Alert) Status() run.Status {
	switch a.Kind {
	case RunFailed:
		return run.Failed
	case RunUnknown:
		return run.Unknown
	default:
		return run.Held
	}
}

// Path is the page on which to deal with the alert.
func (a Alert) Path() string {
	switch {
	case a.Kind.OfConnection():
		return fmt.Sprintf("/w/%d/connections/%d", a.WorkspaceID, a.SubjectID)
	case a.Kind == ConnectorFailing:
		return "/server/monitoring"
	case a.Kind == CalendarPaused:
		return fmt.Sprintf("/w/%d/agenda/calendars", a.WorkspaceID)
	case a.Kind == TriggerFailing:
		return fmt.Sprintf("/w/%d/flows/%d", a.WorkspaceID, a.SubjectID)
	case a.Open():
		return fmt.Sprintf("/w/%d/runs?flow=%d&status=%s", a.WorkspaceID, a.SubjectID, a.Status())
	}
	return fmt.Sprintf("/w/%d/runs?flow=%d", a.WorkspaceID, a.SubjectID)
}
