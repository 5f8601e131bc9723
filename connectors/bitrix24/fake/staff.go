package fake

import (
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"patchbay/sdk"
)

// AddContact makes a contact as a person would, and returns its id.
func (s *Server) AddContact(name, phone string) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.store(Contact, doc{"name": name, "fm": []any{doc{"typeId": "PHONE", "valueType": "WORK", "value": phone}}})
	return len(s.items[Contact])
}

// Add makes a lead or a deal for a contact as a person would, and returns its id.
func (s *Server) Add(e Entity, title string, contactID int) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.store(e, doc{"title": title, "contactId": contactID, "opportunity": 1490})
	return len(s.items[e])
}

// Move puts a record in a stage.
func (s *Server) Move(e Entity, id int, stage string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	it := s.item(e, id)
	it["stageId"] = stage
	s.noteStage(e, it, 2)
}

// Grow adds n each of people, pipelines, and stages of the first pipeline.
func (s *Server) Grow(n int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for range n {
		id := strconv.Itoa(100 + len(s.users))
		s.users = append(s.users, doc{"ID": id, "NAME": "Manager", "LAST_NAME": id})
		s.pipelines = append(s.pipelines, doc{"id": 100 + len(s.pipelines), "name": "Pipeline " + id})
		s.stages = append(s.stages, doc{"ENTITY_ID": "DEAL_STAGE", "STATUS_ID": "UC_" + id, "NAME": "Stage " + id})
	}
}

// Contacts returns each contact's name, phones and e-mail addresses.
func (s *Server) Contacts() (all []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, contact := range s.items[Contact] {
		all = append(all, describe(contact))
	}
	return all
}

// Added returns the outbound webhook for a new record.
func Added(e Entity, id int) *sdk.Webhook { return outbound(e, "ADD", id) }

// Updated returns the outbound webhook for any edit of a record.
func Updated(e Entity, id int) *sdk.Webhook { return outbound(e, "UPDATE", id) }

func outbound(e Entity, verb string, id int) *sdk.Webhook {
	form := url.Values{
		"event": {"ONCRM" + strings.ToUpper(entityNames[e]) + verb}, "event_handler_id": {"17"},
		"data[FIELDS][ID]": {strconv.Itoa(id)}, "ts": {strconv.FormatInt(time.Now().Unix(), 10)},
		"auth[domain]": {Host}, "auth[client_endpoint]": {"https://" + Host + "/rest/"}, "auth[application_token]": {ApplicationToken},
	}
	return &sdk.Webhook{Header: http.Header{"Content-Type": {"application/x-www-form-urlencoded"}}, Body: []byte(form.Encode())}
}
