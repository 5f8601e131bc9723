package form

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"patchbay/sdk"
)

// synonyms lists what site owners call each output, the most telling name
// first. Only a whole name matches, so "Company name" is not a name.
var synonyms = map[string][]string{
	"name": {
		"name", "full name", "first name", "contact name", "fio",
		"имя", "фио", "имя и фамилия", "фамилия и имя", "имя фамилия", "фамилия имя", "фамилия имя отчество",
		"контактное лицо", "как вас зовут", "как к вам обращаться",
		"nome", "nome completo", "nome e sobrenome",
	},
	"phone": {
		"phone", "phone number", "contact phone", "tel", "telephone", "mobile", "mobile phone",
		"телефон", "номер телефона", "контактный телефон", "мобильный телефон", "тел",
		"telefone", "número de telefone", "celular", "fone",
		"whatsapp", "ватсап",
	},
	"email": {
		"email", "email address", "mail",
		"почта", "электронная почта", "эл. почта", "адрес электронной почты", "емейл", "имейл",
		"endereço de e-mail",
	},
	"message": {
		"message", "comments", "comment", "сообщение", "комментарий", "комментарии", "комментарий к заказу",
		"mensagem", "comentário", "comentários",
		"textarea", "question", "вопрос", "pergunta", "dúvida", "пожелания", "observações",
	},
	"utm_source":   {"utm_source"},
	"utm_medium":   {"utm_medium"},
	"utm_campaign": {"utm_campaign"},
	"utm_content":  {"utm_content"},
	"utm_term":     {"utm_term"},
}

var (
	// lookalikes joins the letters that look the same in either case. Real forms
	// mix the two alphabets within one word.
	lookalikes = strings.NewReplacer(
		"а", "a", "в", "b", "е", "e", "к", "k", "м", "m", "н", "h",
		"о", "o", "р", "p", "с", "c", "т", "t", "у", "y", "х", "x",
	)
	possessives = words("your ваш ваша ваше ваши seu sua")
	meanings    = indexSynonyms()
)

// meaning is the output that a name stands for, and the name's place among
// that output's synonyms.
type meaning struct {
	output string
	rank   int
}

func indexSynonyms() map[string]meaning {
	index := map[string]meaning{}
	for output, names := range synonyms {
		for rank, name := range names {
			index[fold(name)] = meaning{output, rank}
		}
	}
	return index
}

// Recognize returns, for each key that is [Known], the text of its best field
// that is not empty: the one with exactly its name, or else the one with the
// earliest synonym, Name coming before Name_2.
func Recognize(fields sdk.Values) map[string]string {
	type candidate struct {
		meaning
		key string
	}
	var candidates []candidate
	for key := range fields {
		if m, ok := meanings[fold(key)]; ok {
			if key == m.output {
				m.rank = -1
			}
			candidates = append(candidates, candidate{m, key})
		}
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(a.rank-b.rank, len(a.key)-len(b.key), strings.Compare(a.key, b.key))
	})
	known := map[string]string{}
	for _, c := range candidates {
		known[c.output] = cmp.Or(known[c.output], Text(fields[c.key]))
	}
	return known
}

// fold gives the same result for "Your_E-mail_2" as for "email".
func fold(name string) string {
	return strings.Join(slices.DeleteFunc(words(name), func(word string) bool {
		return slices.Contains(possessives, word)
	}), "")
}

// words returns the runs of letters in name, in lower case and without accents.
func words(name string) []string {
	plain := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(name))
	return strings.FieldsFunc(lookalikes.Replace(plain), func(r rune) bool { return !unicode.IsLetter(r) })
}

// Known reports whether [Recognize] looks for a key: name, phone, email, message
// or a UTM tag.
func Known(key string) bool { return synonyms[key] != nil }
