package account

import "strings"

// mark is a word in a User-Agent header, and what it stands for. The order
// matters, since browsers also name those that they descend from.
type mark struct{ word, name string }

var (
	browsers = []mark{
		{"YaBrowser", "Yandex"},
		{"Edg", "Edge"},
		{"OPR", "Opera"},
		{"Firefox", "Firefox"},
		{"FxiOS", "Firefox"},
		{"CriOS", "Chrome"},
		{"Chrome", "Chrome"},
		{"Safari", "Safari"},
	}
	systems = []mark{
		{"iPhone", "iPhone"},
		{"iPad", "iPad"},
		{"Android", "Android"},
		{"Windows", "Windows"},
		{"Macintosh", "macOS"},
		{"CrOS", "ChromeOS"},
		{"Linux", "Linux"},
	}
)

// deviceName is all that is kept of a User-Agent header. It may be empty.
func deviceName(userAgent string) string {
	var names []string
	for _, marks := range [][]mark{browsers, systems} {
		for _, m := range marks {
			if strings.Contains(userAgent, m.word) {
				names = append(names, m.name)
				break
			}
		}
	}
	return strings.Join(names, " · ")
}
