package inbox_test

import (
	"net/http"
	"strings"
	"testing"

	"patchbay/internal/db/dbtest"
)

func TestTextsAreTidied(t *testing.T) {
	r := start(t, dbtest.SQLite(t))
	m := r.send("one\r\ntwo\rthree\u2028four 👩\u200d🍳")
	r.check(m.Content == "one\ntwo\nthree\nfour 👩\u200d🍳", m.Content)
	r.status(r.sendFrom(r.newAddress(), strings.Repeat("\u200b\u3164 ", 10)), http.StatusUnprocessableEntity)
	r.expect("PATCH /api/user/profile", `{"displayName":"Corner\n Bakery"}`, `"displayName":"Corner Bakery"`)
	r.block(m.SenderHash)
	r.expect("DELETE /api/block-sender", `{"senderHash":"all"}`, `"items":[]`)
}
