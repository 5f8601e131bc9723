package main

import (
	"net/http"
	"time"

	"github.com/oauth2-proxy/mockoidc"

	"patchbay/internal/account"
	"patchbay/tools/rig"
)

// fromGoogle sends a person to the fake issuer, and returns the query that they come back with.
func (t *try) fromGoogle(who *person) string {
	t.issuer.QueueUser(&mockoidc.MockUser{Subject: who.name, Email: who.name + "@example.com", EmailVerified: true})
	asked := t.find(`^[^?]+\?([^<]+)`, t.ask(who, "GET /sign-in/google"))
	req := rig.Must(http.NewRequestWithContext(t.Ctx, http.MethodGet, t.issuer.AuthorizationEndpoint()+"?"+asked, nil))
	return t.find(`^[^?]+\?([^<]+)`, t.send(visitor(t), req, false))
}

// stranger has a name, and no account yet.
func stranger(t *try) *person { return newPerson(t.newName(), "") }

// newcomer signs up through Google, which takes no hash of a password.
func newcomer(t *try) *person {
	who := stranger(t)
	t.ask(who, "GET /sign-in/google/callback?"+t.fromGoogle(who))
	who.token = t.find(`(pb_\w+)`, t.ask(who, "POST /account/tokens name=bench"))
	return who
}

func withPassword(t *try) *person {
	who := newcomer(t)
	t.ask(who, `PUT /api/user/password {"password":"{password}"}`)
	t.signIn(who)
	return who
}

// member is a newcomer who has joined the large workspace.
func member(t *try) *person {
	who := newcomer(t)
	t.ask(who, "POST /join/{invitation}/accept")
	return who
}

func teamProbes(w *walker) []probe {
	const team, invite = " /w/{w}/team", `POST /api/invitations {"role":"viewer"}`
	w.learn(map[string]maker{
		"invitation":     func(t *try) string { return t.find(`/join/([^"]+)`, t.ask(t.admin, invite)) },
		"invitationID":   idOf(invite),
		"member":         func(t *try) string { return t.field("id", t.ask(member(t), "GET /api/me")) },
		"ownWorkspace":   func(t *try) string { return t.field("id", t.ask(t.who, `POST /api/workspaces {"name":"{name}"}`)) },
		"emptyWorkspace": func(t *try) string { return t.field("id", t.ask(t.who, "GET /api/workspaces")) },
	})
	return []probe{
		{do: "GET /join/{invitation}", tries: 10},
		{do: "POST /workspaces/new name={name}", as: newcomer},
		{do: `POST /api/workspaces {"name":"{name}"}`, as: newcomer},
		{do: "POST /w/{ownWorkspace}/team/delete confirmation={name}", as: newcomer},
		{do: `DELETE /api/workspace?workspace={ownWorkspace} {"name":"{name}"}`, as: newcomer},
		{do: "POST" + team + "/name name={name}"},
		{do: `PATCH /api/workspace {"name":"{name}"}`},
		{do: "POST /w/{w}/region country=BR&time_zone=UTC&language=en"},
		{do: `PUT /api/workspace/region {"country":"DE","timeZone":"UTC","language":"en"}`},
		{do: "POST" + team + "/invitations/{invitationID}/revoke"},
		{do: "DELETE /api/invitations/{invitationID}"},
		{do: "POST /join/{invitation}/accept", as: newcomer},
		{do: `POST /api/invitations/accept {"token":"{invitation}"}`, as: newcomer},
		{do: "POST" + team + "/members/{member} role=editor"},
		{do: `PATCH /api/members/{member} {"role":"editor"}`},
		{do: "POST" + team + "/members/{member}/remove"},
		{do: "DELETE /api/members/{member}"},
		{do: "POST" + team + "/leave", as: member},
		{do: "POST /api/workspace/leave?workspace={w}", as: member},
		{do: "POST" + team + "/invitations role=viewer"},
		{do: invite},
	}
}

// What a person fills in to sign up.
const (
	newcomerForm = "username={me}&email={me}@example.com&password={password}"
	newcomerJSON = `"username":"{me}","email":"{me}@example.com","password":"{password}"`
)

// oldTickets signs some people up now, and returns a maker of their tickets, which
// waits until they may ask for another code.
func (w *walker) oldTickets(n int) maker {
	var tickets []string
	for range n {
		t := w.newTry()
		t.who = stranger(t)
		tickets = append(tickets, t.fill("{ticket}"))
		rig.Check(t.err)
	}
	due := time.Now().Add(account.CodePause)
	return func(*try) (ticket string) {
		w.Sleep(time.Until(due))
		ticket, tickets = tickets[0], tickets[1:]
		return ticket
	}
}

func accountProbes(w *walker) []probe {
	w.learn(map[string]maker{
		"fromGoogle": func(t *try) string { return t.fromGoogle(t.who) },
		"session":    func(t *try) string { return t.field("id", t.ask(t.who, "GET /api/sessions")) },
		"token":      func(t *try) string { return t.field("id", t.ask(t.who, "GET /api/tokens")) },
		"ticket":     func(t *try) string { return t.field("ticket", t.ask(t.who, "POST /api/sign-up {"+newcomerJSON+"}")) },
		"code":       func(t *try) string { return t.letter(t.who.name, `(?m)^(\d{6})\s*$`) },
		"emailLink": func(t *try) string {
			t.ask(t.who, "POST /account/email email={name}@example.com")
			return t.letter(t.fill("{name}"), `/account/email/(\w+)`)
		},
		"reset": func(t *try) string {
			t.ask(t.who, "POST /reset login={me}")
			return t.letter(t.who.name, `/reset/(\w+)`)
		},
	})
	w.makers["oldTicket"] = w.oldTickets(10)
	probes := []probe{
		{do: "GET /sign-in/done", as: admin},
		{do: "GET /sign-in/google/callback?{fromGoogle}", as: stranger, shows: "/sign-in/done"},
		{do: "GET /verify/{ticket}", as: stranger, tries: 5},
		{do: "GET /reset/{reset}", as: newcomer, tries: 5},
		{do: "POST /verify/{ticket} code={code}", as: stranger, tries: 5},
		{do: `POST /api/verify-code {"ticket":"{ticket}","code":"{code}"}`, as: stranger, tries: 5},
		{do: "POST /reset login={me}", as: newcomer},
		{do: `POST /api/password-reset {"login":"{me}"}`, as: newcomer},
		{do: "POST /account/email email={name}@example.com", as: newcomer},
		{do: `PUT /api/user/email {"email":"{name}@example.com"}`, as: newcomer},
		{do: "GET /account/email/{emailLink}", as: newcomer, tries: 5},
		{do: "POST /account/email/{emailLink}", as: newcomer, tries: 5},
		{do: "POST /sign-out", as: newcomer},
		{do: "POST /account username={reader}&language=en&timeZone=UTC"},
		{do: `PATCH /api/me {"timeZone":"Europe/Lisbon"}`},
		{do: `PATCH /api/user/username {"username":"{name}"}`, as: newcomer},
		{do: "POST /account/tokens name={name}"},
		{do: `POST /api/tokens {"name":"{name}"}`},
		{do: "POST /account/tokens/{token}/revoke", as: newcomer},
		{do: "DELETE /api/tokens/{token}", as: newcomer},
		{do: "POST /account/sessions/{session}/revoke", as: newcomer},
		{do: "DELETE /api/sessions/{session}", as: newcomer},
		{do: "POST /account/delete confirmation={me}", as: member},
		{do: `DELETE /api/user {"username":"{me}"}`, as: member},
		{do: "POST /verify/{oldTicket}/resend", tries: 5},
		{do: `POST /api/verify-code/resend {"ticket":"{oldTicket}"}`, tries: 5},
	}
	for _, p := range []probe{
		{do: "POST /sign-in login={reader}&password={password}"},
		{do: `POST /api/sign-in {"login":"{reader}","password":"{password}"}`},
		{do: "POST /sign-up " + newcomerForm, as: stranger},
		{do: "POST /join/{invitation} " + newcomerForm, as: stranger},
		{do: "POST /api/sign-up {" + newcomerJSON + "}", as: stranger},
		{do: "POST /reset/{reset} password={password}", as: newcomer},
		{do: `POST /api/password-reset/confirm {"token":"{reset}","password":"{password}"}`, as: newcomer},
		{do: "POST /account/security currentPassword={password}&password={password}", as: withPassword},
		{do: `PUT /api/user/password {"currentPassword":"{password}","password":"{password}"}`, as: withPassword},
	} {
		p.group, p.tries = hashing, 3
		probes = append(probes, p)
	}
	return probes
}
