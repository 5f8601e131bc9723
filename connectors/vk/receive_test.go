package vk

import (
	"testing"

	"patchbay/sdk"
)

func TestAMessageIsReadInTheShapeOfEitherVersion(t *testing.T) {
	const message = `{"id":7,"date":1800000000,"from_id":1,"peer_id":1,"text":"Hello"}`
	for _, object := range []string{message, `{"message":` + message + `}`} {
		u, err := sdk.Decode[update]([]byte(`{"type":"message_new","object":` + object + `}`))
		if events := u.events(); err != nil || len(events) != 1 || events[0].Data.Text != "Hello" {
			t.Errorf("%s gives %v, %v", object, events, err)
		}
	}
}
