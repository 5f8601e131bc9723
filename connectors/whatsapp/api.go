package whatsapp

import (
	"context"
	"net/http"
	"time"

	"patchbay/sdk"
)

const (
	host    = "graph.facebook.com"
	version = "v25.0"
)

// graph posts a body, or reads if there is none.
func graph(ctx context.Context, c *conn, path string, body, reply any) error {
	resp, err := c.Do(ctx, sdk.Request{
		URL: "https://" + host + "/" + version + "/" + path, JSON: body,
		Header: http.Header{"Authorization": {"Bearer " + c.Settings.AccessToken}},
	})
	if err != nil {
		return err
	} else if resp.OK() {
		return resp.Decode(reply)
	}
	var answer struct {
		Error *apiError `json:"error"`
	}
	general := resp.Failure()
	if resp.Decode(&answer) != nil || answer.Error == nil || resp.Status >= http.StatusInternalServerError {
		return general
	}
	failure := answer.Error.classify(c)
	if failure == nil {
		return general
	}
	failure.Details, failure.RetryAfter = general.Details, max(failure.RetryAfter, general.RetryAfter)
	failure.MayHaveActed = failure.MayHaveActed && body != nil
	return failure
}

type apiError struct {
	Code      int  `json:"code"`
	Subcode   int  `json:"error_subcode"`
	Transient bool `json:"is_transient"`
}

// classify goes by the code, since nearly every error comes as a 400. It
// returns nil for a code that it does not know.
func (e apiError) classify(c *conn) *sdk.Error {
	switch e.Code {
	case 0, 190:
		return c.Errorf(sdk.KindAuth, "UNAUTHORIZED", "Meta does not accept the token, which may have expired. Use a system user's token.")
	case 131031, 131042:
		return c.Errorf(sdk.KindAuth, "ACCOUNT_BLOCKED", "The WhatsApp account is locked or has a payment problem. Look in WhatsApp Manager.")
	case 4, 80007, 130429, 131056:
		failure := c.Errorf(sdk.KindRateLimit, "RATE_LIMITED", "The service asked for a pause.")
		failure.RetryAfter, failure.RecipientOnly = 6*time.Second, e.Code == 131056
		return failure
	case 131047:
		return c.Errorf(sdk.KindValidation, "WINDOW_CLOSED", "This person has not written in the last 24 hours, so WhatsApp delivers only a template.")
	case 131021, 131026, 131030:
		return c.Errorf(sdk.KindValidation, "UNDELIVERABLE", "WhatsApp cannot deliver to this number. From a test number, add it to the list of recipients first.")
	case 131048, 131049, 131050:
		return c.Errorf(sdk.KindValidation, "HELD_BACK", "WhatsApp held the message back because of its spam limits, or because this person opted out.")
	case 132000, 132005, 132007, 132012:
		return c.Errorf(sdk.KindValidation, "BAD_VARIABLES", "The values do not fit the template. Give one for each of its variables.")
	case 132001, 132015, 132016:
		return c.Errorf(sdk.KindValidation, "NO_TEMPLATE", "There is no approved, active template of this name in this language.")
	}
	switch {
	case e.Code == 3, e.Code == 10, e.Code == 131005, e.Code/100 == 2:
		return c.Errorf(sdk.KindAuth, "FORBIDDEN", "The connection's credentials are not allowed to do this.")
	case e.Code == 100 && e.Subcode == 33:
		return c.Errorf(sdk.KindAuth, "WRONG_ID", "Meta knows no such id for this token. Copy the ids from the API Setup page.")
	case e.Code == 131016, e.Code == 131057:
		return c.Errorf(sdk.KindProvider, "UNAVAILABLE", "The service is unavailable.")
	case e.Code == 131000, e.Transient:
		failure := c.Errorf(sdk.KindProvider, "SERVER_ERROR", "The service failed while handling the request.")
		failure.MayHaveActed = true
		return failure
	}
	return nil
}
