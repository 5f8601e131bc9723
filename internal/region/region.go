// Package region reads and writes phones, amounts and dates as the people of one
// workspace do. Where a value could mean two things, it says so and does not guess.
package region

import (
	"cmp"
	"strings"
	"time"

	"github.com/nyaruka/phonenumbers"

	"patchbay/internal/i18n"
	"patchbay/sdk"
	"patchbay/sdk/calendar"
)

// Region is a workspace's conventions. Any of them may be unset.
type Region struct {
	// Country is an ISO 3166 code, for phones written without theirs.
	Country  string        `db:"country"   json:"country"  yaml:"country,omitempty"`
	TimeZone string        `db:"time_zone" json:"timeZone" yaml:"time_zone,omitempty"`
	Language i18n.Language `db:"language"  json:"language" yaml:"language,omitempty"`
}

// Clean validates a region as someone typed it.
func (r Region) Clean() (Region, error) {
	r.Country, r.TimeZone = strings.ToUpper(strings.TrimSpace(r.Country)), strings.TrimSpace(r.TimeZone)
	if r.Country != "" && phonenumbers.GetCountryCodeForRegion(r.Country) == 0 {
		return r, sdk.Invalid("country", "must be a country's two letters, such as RU, BR or US")
	}
	if _, err := calendar.LoadZone(r.TimeZone); err != nil {
		return r, sdk.Invalid("time_zone", "must look like %s", "Europe/Lisbon")
	}
	lang, err := (&sdk.Field{Key: "language", Type: sdk.TypeSelect, Options: []sdk.Option{{Value: "en"}, {Value: "ru"}, {Value: "pt"}}}).Clean(string(r.Language))
	text, _ := lang.(string)
	r.Language = i18n.Language(text)
	return r, err
}

// Zone returns the time zone, by default UTC.
func (r Region) Zone() *time.Location {
	zone, _ := calendar.LoadZone(r.TimeZone)
	return cmp.Or(zone, time.UTC)
}

// zonesOf lists where most users of our languages are.
var zonesOf = map[string]string{
	"RU": "Moscow Kaliningrad Samara Volgograd Saratov Ulyanovsk Astrakhan Kirov Yekaterinburg Omsk Novosibirsk Barnaul Tomsk " +
		"Novokuznetsk Krasnoyarsk Irkutsk Chita Yakutsk Vladivostok Sakhalin Magadan Kamchatka",
	"BR": "Sao_Paulo Bahia Fortaleza Recife Maceio Belem Manaus Cuiaba Campo_Grande Porto_Velho Boa_Vista Rio_Branco Araguaina",
	"US": "New_York Chicago Denver Phoenix Los_Angeles Detroit Anchorage Honolulu",
	"BY": "Minsk", "KZ": "Almaty Aqtobe", "UA": "Kyiv Kiev", "PT": "Lisbon", "GB": "London",
}

// Guess returns the region of someone with a time zone and a language. It leaves
// the country unset where the zone does not tell.
func Guess(timeZone string, lang i18n.Language) Region {
	r := Region{TimeZone: timeZone, Language: lang}
	_, city, _ := strings.Cut(timeZone, "/")
	for country, cities := range zonesOf {
		if city != "" && strings.Contains(" "+cities+" ", " "+city+" ") {
			r.Country = country
		}
	}
	return r
}

// Phone returns a number in E.164, if it can be sure of it. A number without a
// plus is read as one of the region's country, with or without that country's code.
func (r Region) Phone(text string) (e164 string, ok bool) {
	number, err := phonenumbers.Parse(text, r.Country)
	if err != nil || number.GetExtension() != "" || phonenumbers.IsPossibleNumberWithReason(number) != phonenumbers.IS_POSSIBLE {
		return "", false
	}
	return phonenumbers.Format(number, phonenumbers.E164), true
}
