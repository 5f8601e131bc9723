package i18n

type (
	Entries = entries
	Forms   = forms
)

var (
	BuiltIn = builtIn
	Parse   = parse
)
