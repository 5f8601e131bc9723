package sdk_test

import (
	"maps"
	"net/url"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"patchbay/sdk"
)

const formEnd = "--B--\r\n"

func formPart(disposition, contentType, content string) string {
	head := "--B\r\nContent-Disposition: form-data; " + disposition + "\r\n"
	if contentType != "" {
		head += "Content-Type: " + contentType + "\r\n"
	}
	return head + "\r\n" + content + "\r\n"
}

var formCases = []struct{ name, body, want string }{
	{"escapes", "a+b=%D1%8F+%2B1", `{"a b":"я +1"}`},
	{"semicolon and equals sign", "a=1;b=2", `{"a":"1;b=2"}`},
	{"empty pieces", "&a=&b&&=c", `{"":"c","a":"","b":""}`},
	{"saved from an editor", "\xef\xbb\xbfa=1\r\n", `{"a":"1"}`},
	{"repeated key", "a=1&a=2", `{"a":["1","2"]}`},
	{"list of one", "a[]=1", `{"a":["1"]}`},
	{"escaped brackets", "p%5Bitems%5D%5B0%5D%5Bname%5D=Mug", `{"p":{"items":[{"name":"Mug"}]}}`},
	{"indexes out of order", "a[1]=y&a[0]=x&a[]=z", `{"a":["x","y","z"]}`},
	{"index is an id", "a[99999999999999999999]=1", `{"a":{"99999999999999999999":"1"}}`},
	{"padded index", "a[0]=x&a[00]=y", `{"a":{"0":"x","00":"y"}}`},
	{"numeric names", "0=x&1=y", `{"0":"x","1":"y"}`},
	{"value and list", "a=1&a[]=2", `{"a":["1","2"]}`},
	{"value and object", "a[b]=2&a=1", `{"a":["1",{"b":"2"}]}`},
	{"list and object", "a[]=1&a[b]=2", `{"a":{"0":"1","b":"2"}}`},
	{"odd brackets", "a[b=1&a]=2&[a]=3&a[b]c=4&a[[b]]=5", `{"[a]":"3","a[[b]]":"5","a[b":"1","a[b]c":"4","a]":"2"}`},
	{"deepest key", "a" + strings.Repeat("[]", 16) + "=1", `{"a":` + strings.Repeat("[", 16) + `"1"` + strings.Repeat("]", 16) + "}"},
	{"too deep to nest", "a" + strings.Repeat("[]", 17) + "=1", `{"a` + strings.Repeat("[]", 17) + `":"1"}`},
}

func TestFieldsReadsForms(t *testing.T) {
	for _, tc := range formCases {
		t.Run(tc.name, func(t *testing.T) { checkFields(t, typeForm, tc.body, tc.want) })
	}
	t.Run("declared charset", func(t *testing.T) {
		checkFields(t, typeForm+"; charset=windows-1251", "%C8%EC%FF=%DF\xed", `{"Имя":"Ян"}`)
	})
	t.Run("most keys allowed", func(t *testing.T) {
		checkFields(t, typeForm, strings.Repeat("a=1&", sdk.MaxFormKeys), `{"a":[`+strings.Repeat(`"1",`, sdk.MaxFormKeys-1)+`"1"]}`)
	})
}

func TestFieldsReadsMultipart(t *testing.T) {
	for _, tc := range []struct{ name, parts, want string }{
		{"text as it is", formPart(`name="Имя"`, "", "1+1 %\r\n2"), `{"Имя":"1+1 %\r\n2"}`},
		{"brackets", formPart(`name="a[]"`, "", "1") + formPart(`name="a[]"`, "", "2"), `{"a":["1","2"]}`},
		{"part's own charset", formPart(`name="a"`, "text/plain; charset=windows-1251", "\xff"), `{"a":"я"}`},
		{"no file chosen", formPart(`name="cv"; filename=""`, "application/octet-stream", ""), `{"cv":""}`},
		{
			"file", formPart(`name="cv"; filename="me.png"`, "image/png", "\x89PNG"),
			`{"cv":{"content":"iVBORw==","content_type":"image/png","filename":"me.png","size":4}}`,
		},
	} {
		t.Run(tc.name, func(t *testing.T) { checkFields(t, typeMultipart, tc.parts+formEnd, tc.want) })
	}
}

// FuzzForm checks that a form is either refused or keeps every one of its values.
func FuzzForm(f *testing.F) {
	for _, tc := range formCases {
		f.Add(tc.body)
	}
	f.Fuzz(func(t *testing.T, middle string) {
		// The outer pairs keep the body from being taken for JSON, or trimmed.
		body := "a=first&" + middle + "&a[]=last"
		fields, err := webhookOf(typeForm, body).Fields()
		if err != nil {
			if e := sdk.AsError(err); e.Kind != sdk.KindValidation || !utf8.ValidString(e.Message) {
				t.Fatalf("Fields() error = %#v, want a readable refusal", e)
			}
			return
		}
		var want []string
		for pair := range strings.FieldsFuncSeq(body, func(r rune) bool { return r == '&' }) {
			_, escaped, _ := strings.Cut(pair, "=")
			value, err := url.QueryUnescape(escaped)
			if err != nil {
				t.Fatalf("Fields() accepted the bad escape in %q", pair)
			}
			want = append(want, value)
		}
		got := formLeaves(fields)
		slices.Sort(got)
		slices.Sort(want)
		if !slices.Equal(got, want) {
			t.Errorf("Fields() of %q holds %q, want %q", body, got, want)
		}
	})
}

func formLeaves(value any) (leaves []string) {
	switch value := value.(type) {
	case string:
		return []string{value}
	case sdk.Values:
		return formLeaves(slices.Collect(maps.Values(value)))
	case []any:
		for _, item := range value {
			leaves = append(leaves, formLeaves(item)...)
		}
	}
	return leaves
}
