package vk

import (
	"context"
	"encoding/json"

	"patchbay/sdk"
	"patchbay/sdk/chat"
)

// confirmationKey holds the word with which VK's check of an address is answered.
const confirmationKey = "confirmation"

// callbackSecret is known only to those who hold the key. VK takes 50 characters.
func callbackSecret(c *conn) string {
	return sdk.HexHMAC(c.Settings.AccessToken, []byte("callback"))[:48]
}

type callbackServer struct {
	ID     json.Number `json:"id"`
	URL    string      `json:"url"`
	Secret string      `json:"secret_key"`
	Status string      `json:"status"`
}

// ownServer returns the community, and its server for an address if it has one.
// The other servers belong to other programs, and get the events too.
func ownServer(ctx context.Context, c *conn, address string) (group string, own callbackServer, err error) {
	account, err := community(ctx, c)
	if err != nil {
		return "", own, err
	}
	servers, err := call[struct {
		Items []callbackServer `json:"items"`
	}](ctx, c, "groups.getCallbackServers", params{"group_id": account.ID})
	for _, server := range servers.Items {
		if chat.SameHook(server.URL, address) {
			own = server
		}
	}
	return account.ID, own, err
}

func subscribe(ctx context.Context, c *conn, _ sdk.None, address string) (string, error) {
	group, own, err := ownServer(ctx, c, address)
	if err != nil {
		return "", err
	}
	// The word changes from time to time, and VK may ask for it before it answers.
	word, err := call[struct {
		Code string `json:"code"`
	}](ctx, c, "groups.getCallbackConfirmationCode", params{"group_id": group})
	if err == nil {
		err = c.Memory.Set(ctx, confirmationKey, word.Code)
	}
	server := params{"group_id": group, "url": address, "title": "Patchbay", "secret_key": callbackSecret(c)}
	switch {
	case err != nil:
	case own.ID == "":
		var added map[string]json.Number
		added, err = call[map[string]json.Number](ctx, c, "groups.addCallbackServer", server)
		own.ID = added["server_id"]
	case own != callbackServer{own.ID, address, callbackSecret(c), "ok"}:
		server["server_id"] = own.ID.String()
		_, err = call[int](ctx, c, "groups.editCallbackServer", server)
	}
	if err != nil {
		return "", err
	}
	_, err = call[int](ctx, c, "groups.setCallbackSettings", params{
		"group_id": group, "server_id": own.ID.String(), "api_version": version, "message_new": "1",
	})
	return address, err
}

func unsubscribe(ctx context.Context, c *conn, _ sdk.None, address string) error {
	group, own, err := ownServer(ctx, c, address)
	if own.URL == address {
		_, err = call[int](ctx, c, "groups.deleteCallbackServer", params{"group_id": group, "server_id": own.ID.String()})
	}
	return err
}
