package sdk_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"

	"patchbay/sdk"
	"patchbay/sdk/sdktest"
)

// This connector adds tasks to an invented to-do service.
func Example() {
	type settings struct {
		Token string `json:"token" field:"required,secret"`
	}
	type task struct {
		Title string `json:"title" field:"required,max=200,semantic=message"`
		Due   string `json:"due,omitempty" field:"type=date"`
	}
	type added struct {
		ID string `json:"id" field:"required,semantic=id"`
	}
	request := func(c *sdk.Conn[settings], path string, body any) sdk.Request {
		header := http.Header{"Authorization": {"Bearer " + c.Settings.Token}}
		return sdk.Request{URL: "https://api.todo.example" + path, Header: header, JSON: body}
	}

	connector := sdk.Define(sdk.Manifest{
		Key: "todo", Name: "To-do", Version: "1.0.0", Category: sdk.CategoryOther,
		Description:  "Keeps a list of tasks.",
		Icon:         `<svg xmlns="http://www.w3.org/2000/svg"/>`,
		WebsiteURL:   "https://todo.example",
		Auth:         sdk.Auth{Type: sdk.AuthToken},
		AllowedHosts: []string{"api.todo.example"},
	}, sdk.Behavior[settings]{
		Verify: func(ctx context.Context, c *sdk.Conn[settings]) (account sdk.Account, err error) {
			err = c.DoJSON(ctx, request(c, "/me", nil), &account)
			return account, err
		},
		Actions: []sdk.ActionOf[settings]{sdk.ActionSpec[settings, task, added]{
			Key: "add_task", Name: "Add a task", Description: "Puts a task at the end of the list.",
			Sample: added{ID: "41"},
			Run: func(ctx context.Context, c *sdk.Conn[settings], in task) (out added, err error) {
				err = c.DoJSON(ctx, request(c, "/tasks", in), &out)
				return out, err
			},
		}},
	})
	fmt.Println("problems:", connector.Validate())

	// The rest is the platform's part, with a stand-in for the service.
	env := answering(sdktest.JSON(http.StatusCreated, `{"id":"42"}`))
	env.RawSettings = json.RawMessage(`{"token":"example-token"}`)
	for _, due := range []string{"2027-01-31", "tomorrow"} {
		fmt.Println(sdktest.Call(context.Background(), env, connector.Action("add_task"), sdk.Values{"title": "Call Ann", "due": due}))
	}

	// Output:
	// problems: <nil>
	// map[id:42] <nil>
	// map[] "due" must be a date such as 2027-01-31.
}
