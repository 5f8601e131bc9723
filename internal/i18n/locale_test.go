package i18n

import (
	"encoding/json"
	"testing"
	"time"

	"patchbay/sdk"
)

const sample = `
"%d cats": {en: ["%d cat", "%d cats"], ru: ["%d кот", "%d кота", "%d котов"], pt: ["%d gato", "%d gatos"]}
"Post|verb": {ru: "Опубликовать", pt: "Publicar"}
"%q takes %d legs.": {ru: "Нужно %[2]d лапы в %[1]q.", pt: "%q leva %d patas."}
`

func TestLocale(t *testing.T) {
	catalog := New(sample)
	en, ru, pt := catalog.Locale(English, nil), catalog.Locale(Russian, time.FixedZone("", 3*3600)), catalog.Locale(Match("pt-PT, en;q=0.5"), nil)
	var stored sdk.Error
	raw, _ := json.Marshal(sdk.Invalid("pet", "takes %d legs", 4))
	if err := json.Unmarshal(raw, &stored); err != nil {
		t.Fatal(err)
	}
	reworded := stored
	reworded.Message = "Something else."
	for _, tc := range []struct{ got, want string }{
		{en.T("%d cats", 1), "1 cat"},
		{en.T("%d cats", 1200), "1,200 cats"},
		{ru.T("%d cats", 21), "21 кот"},
		{ru.T("%d cats", 3), "3 кота"},
		{ru.T("%d cats", 11), "11 котов"},
		{pt.T("%d cats", 0), "0 gatos"},
		{en.T("Post|verb"), "Post"},
		{ru.T("100% a|b"), "100% a|b"},
		{ru.Problem(&stored), `Нужно 4 лапы в "pet".`},
		{pt.FieldProblem(&stored, "Bicho"), `"Bicho" leva 4 patas.`},
		{ru.Problem(&reworded), "Something else."},
		{ru.DateTime(time.Date(2027, 1, 31, 22, 30, 0, 0, time.UTC)), "01.02.2027, 01:30"},
	} {
		if tc.got != tc.want {
			t.Errorf("got %q, want %q", tc.got, tc.want)
		}
	}
}
