package tilda

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"patchbay/sdk"
)

// Fields that Tilda adds to the visitor's.
const (
	fieldCookies = "COOKIES"
	fieldPayment = "payment"
)

// clashPrefix renames a visitor's field whose name an output has.
const clashPrefix = "field_"

type submission struct {
	ID       string `json:"id" label:"Submission ID" field:"semantic=id"`
	FormID   string `json:"form_id" label:"Form ID"`
	FormName string `json:"form_name"`

	Name  string `json:"name" label:"Contact name" field:"semantic=name"`
	Phone string `json:"phone" field:"type=phone,semantic=phone"`
	// Email is whatever the visitor typed, which need not be an address.
	Email   string `json:"email" field:"semantic=email"`
	Message string `json:"message" field:"type=text,semantic=message"`

	UTMSource   string `json:"utm_source" label:"UTM source"`
	UTMMedium   string `json:"utm_medium" label:"UTM medium"`
	UTMCampaign string `json:"utm_campaign" label:"UTM campaign"`
	UTMContent  string `json:"utm_content" label:"UTM content"`
	UTMTerm     string `json:"utm_term" label:"UTM term"`

	// The order's fields are present only for a cart.
	*order
}

var (
	outputKeys = sdk.SchemaOf[submission]().Keys()
	orderKeys  = sdk.SchemaOf[order]().Keys()
)

// readSubmission returns the outputs, and fields changed into what is passed
// through beside them.
func readSubmission(fields sdk.Values) (submission, sdk.Values) {
	tags := cookieTags(text(fields[fieldCookies]))
	delete(fields, fieldCookies)

	known := recognize(fields)
	tag := func(key string) string { return cmp.Or(known[key], tags[key]) }
	s := submission{
		ID: text(fields["tranid"]), FormID: text(fields["formid"]), FormName: text(fields["formname"]),
		Name: known["name"], Phone: known["phone"], Email: known["email"], Message: known["message"],
		UTMSource: tag("utm_source"), UTMMedium: tag("utm_medium"), UTMCampaign: tag("utm_campaign"),
		UTMContent: tag("utm_content"), UTMTerm: tag("utm_term"),
	}
	// A cart that cannot be read is still a lead, with its payment as it came.
	if cart, _ := findCart(fields[fieldPayment]); cart != nil {
		s.order = readOrder(cart)
		if _, embedded := fields[fieldPayment].(string); embedded {
			fields[fieldPayment] = cart
		}
	}
	s.renameClashes(fields)
	return s, fields
}

// renameClashes moves aside each field that an output would hide.
func (s submission) renameClashes(fields sdk.Values) {
	for _, key := range outputKeys {
		value, clashes := fields[key]
		if !clashes || s.order == nil && slices.Contains(orderKeys, key) {
			continue
		}
		if _, single := sdk.Scalar(value); (single || value == nil) && synonyms[key] != nil {
			continue // The output is this very field, unless the field is blank.
		}
		aside := clashPrefix + key
		for has(fields, aside) {
			aside = clashPrefix + aside
		}
		fields[aside] = value
	}
}

// cookieTags reads the cookie TILDAUTM, which is "utm_source=a|||utm_term=b|||"
// with percent escapes, out of the visitor's cookies.
func cookieTags(cookies string) map[string]string {
	tags := map[string]string{}
	for cookie := range strings.SplitSeq(cookies, ";") {
		value, found := strings.CutPrefix(strings.TrimSpace(cookie), "TILDAUTM=")
		if !found {
			continue
		}
		if unescaped, err := url.PathUnescape(value); err == nil {
			value = unescaped
		}
		for pair := range strings.SplitSeq(value, "|||") {
			name, tag, _ := strings.Cut(pair, "=")
			name = strings.ToLower(name)
			tags[name] = cmp.Or(tags[name], tag)
		}
	}
	return tags
}

// text returns a value's trimmed text; for a repeated field, the first that is
// not empty.
func text(value any) string {
	for _, item := range list(value) {
		if s, _ := sdk.Scalar(item); !sdk.Blank(s) {
			return strings.TrimSpace(s)
		}
	}
	return ""
}

// list treats a single value as a list of one.
func list(value any) []any {
	if items, ok := value.([]any); ok || value == nil {
		return items
	}
	return []any{value}
}

func has(fields sdk.Values, key string) bool {
	_, ok := fields[key]
	return ok
}
