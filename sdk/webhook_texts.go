package sdk

import "net/http"

// Texts returns a flat form's values, from the query of a GET or else from the
// body. Nested values are left out.
func (w *Webhook) Texts() (map[string]string, error) {
	texts := map[string]string{}
	if w.Method == http.MethodGet {
		for key := range w.Query {
			texts[key] = w.Query.Get(key)
		}
		return texts, nil
	}
	fields, err := w.Fields()
	for key, value := range fields {
		if text, ok := Scalar(value); ok {
			texts[key] = text
		}
	}
	return texts, err
}

// Decode reads the body as [Webhook.Fields] does, into a struct.
func (w *Webhook) Decode(into any) error {
	fields, err := w.Fields()
	if err != nil {
		return err
	}
	raw, err := Encode(fields)
	if err == nil {
		err = decodeInto(raw, into)
	}
	if err != nil {
		e := Errorf(KindValidation, "UNEXPECTED_BODY", "The body is not in the form that this service sends.")
		e.Details = err.Error()
		return e
	}
	return nil
}
