package studio

import (
	"maps"
	"slices"
	"strings"

	"patchbay/internal/flow"
	"patchbay/internal/i18n"
	"patchbay/sdk"
)

// meanings guesses what a field that no manifest declares is, by its usual names
// as [sdk.Fold] leaves them.
var meanings = func() map[string]sdk.Semantic {
	all := map[string]sdk.Semantic{}
	for semantic, names := range map[sdk.Semantic]string{
		sdk.SemanticName:    "name full_name fullname first_name имя фио nome nomecompleto",
		sdk.SemanticPhone:   "phone tel telephone mobile phonenumber телефон номертелефона telefone celular",
		sdk.SemanticEmail:   "email e-mail mail почта эл.почта",
		sdk.SemanticMessage: "message text comment сообщение комментарий mensagem comentário comentario",
		sdk.SemanticAmount:  "amount total sum сумма valor",
		sdk.SemanticDate:    "date дата датаоплаты датаплатежа paymentdate datadopagamento",
		sdk.SemanticID:      "id",
	} {
		for name := range strings.FieldsSeq(names) {
			all[name] = semantic
		}
	}
	return all
}()

// summarized is what a message that has to stand for the whole event tells, in order.
var summarized = []sdk.Semantic{sdk.SemanticName, sdk.SemanticPhone, sdk.SemanticEmail, sdk.SemanticAmount, sdk.SemanticDate, sdk.SemanticMessage}

// AutoMap returns an action's input with its blank fields filled from the
// event's fields of the same meaning.
func (b *Bench) AutoMap(l i18n.Locale, action *sdk.Action, input sdk.Values) sdk.Values {
	return autoMap(l, action.InputSchema, input, b.EventFields(l))
}

func autoMap(l i18n.Locale, schema sdk.Schema, input sdk.Values, fields []Field) sdk.Values {
	mapped := sdk.Values{}
	maps.Copy(mapped, input)
	for _, target := range schema {
		source, found := withMeaning(fields, target.Semantic)
		if strings.HasPrefix(target.Key, "utm_") {
			source, found = named(fields, target.Key)
		}
		switch {
		case !sdk.Blank(input[target.Key]), target.AccountOptions:
		case target.Required && target.Semantic == sdk.SemanticMessage:
			mapped[target.Key] = summary(l, &target, fields)
		case found:
			mapped[target.Key] = source.Slot()
		case target.Required && target.Type == sdk.TypeJSON:
			mapped[target.Key] = "{{ trigger }}"
		}
	}
	return mapped
}

// IsTable reports a step that writes cells under headings.
func IsTable(step *flow.Step) bool { return step.Connector.Category == sdk.CategoryTables }

// MapMembers returns an object with a value for each member that the step's
// account offers, such as a sheet's columns, where the event has a field of that
// name or meaning. A table keeps no value under a heading that it lacks.
func (b *Bench) MapMembers(l i18n.Locale, step *flow.Step, object sdk.Values, offered []sdk.Option) sdk.Values {
	mapped, fields := sdk.Values{}, b.EventFields(l)
	for key, value := range object {
		if i := sdk.Pick(offered, key); i >= 0 {
			mapped[offered[i].Value] = value
		} else if !IsTable(step) {
			mapped[key] = value
		}
	}
	for _, member := range offered {
		source, found := named(fields, member.Label)
		switch {
		case !found, !sdk.Blank(mapped[member.Value]):
		case IsTable(step):
			mapped[member.Value] = source.CellSlot()
		default:
			mapped[member.Value] = source.Slot()
		}
	}
	return mapped
}

// named finds the field that a heading stands for, in whichever language.
func named(fields []Field, heading string) (Field, bool) {
	folded := sdk.Fold(heading)
	alike := func(label string) bool { return sdk.Fold(label) == folded }
	for _, f := range fields {
		if alike(f.Label) || slices.ContainsFunc(f.spellings, alike) || strings.EqualFold(f.Expression, "trigger."+heading) {
			return f, true
		}
	}
	if folded == "data" { // As a heading it is Portuguese for a date; as a key it seldom is.
		return withMeaning(fields, sdk.SemanticDate)
	}
	return withMeaning(fields, meanings[folded])
}

func withMeaning(fields []Field, semantic sdk.Semantic) (Field, bool) {
	if i := slices.IndexFunc(fields, func(f Field) bool { return f.Semantic == semantic }); i >= 0 && semantic != "" {
		return fields[i], true
	}
	return Field{}, false
}

// summary is a line for each meaningful value that the event has.
func summary(l i18n.Locale, target *sdk.Field, fields []Field) string {
	var lines []string
	for _, semantic := range summarized {
		if f, found := withMeaning(fields, semantic); found && f.Value != "" {
			// A sender chooses the names of fields, so a label is never a template.
			lines = append(lines, target.Escape(strings.ReplaceAll(f.Label, "{", ""), nil)+": "+f.TextSlot())
		}
	}
	if len(lines) == 0 {
		return l.T("New event") + ": {{ trigger }}"
	}
	return strings.Join(lines, "\n")
}
