package fake

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Entity is a kind of record.
type Entity int

// The kinds, by the portal's numbers.
const (
	Lead Entity = iota + 1
	Deal
	Contact
)

var entityNames = map[Entity]string{Lead: "lead", Deal: "deal", Contact: "contact"}

// Entry is a lead, a deal or a comment, with its fields as they were sent.
type Entry struct {
	Kind   string
	Fields map[string]any
	// Customer is the linked contact's name, phones and e-mail addresses.
	Customer string
}

func (e Entry) String() string {
	words := []string{e.Kind + ":"}
	for _, value := range []any{e.Fields["title"], e.Customer, e.Fields["opportunity"], e.Fields["comments"], e.Fields["COMMENT"]} {
		if text := text(value); text != "" {
			words = append(words, text)
		}
	}
	return strings.Join(words, " ")
}

func text(value any) string { return fmt.Sprint(cmp.Or[any](value, "")) }

// now is in a portal's own zone.
func now() string { return time.Now().In(time.FixedZone("", 3*60*60)).Format(time.RFC3339) }

func (s *Server) item(e Entity, id any) doc {
	if n, _ := strconv.Atoi(text(id)); n >= 1 && n <= len(s.items[e]) {
		return s.items[e][n-1]
	}
	return nil
}

func (s *Server) store(e Entity, given doc) doc {
	it := doc{"stageId": "NEW", "opportunity": 0, "currencyId": "RUB", "assignedById": 1, "contactId": nil, "originatorId": nil}
	if e == Deal {
		it["categoryId"] = 0
	}
	maps.Copy(it, given)
	if ids, _ := given["contactIds"].([]any); len(ids) > 0 {
		it["contactId"] = ids[0]
	}
	it["id"], it["createdTime"] = len(s.items[e])+1, now()
	s.items[e] = append(s.items[e], it)
	s.noteStage(e, it, 1)
	return it
}

func (s *Server) noteStage(e Entity, it doc, entryType int) {
	entry := doc{"ID": len(s.history[e]) + 1, "TYPE_ID": entryType, "OWNER_ID": it["id"], "CREATED_TIME": now()}
	if e == Lead {
		entry["STATUS_ID"] = it["stageId"]
	} else {
		entry["STAGE_ID"], entry["CATEGORY_ID"] = it["stageId"], it["categoryId"]
	}
	s.history[e] = append(s.history[e], entry)
}

func (s *Server) add(req request) (int, any) {
	stage, staged := req.Fields["stageId"]
	switch {
	case entityNames[req.Entity] == "":
		return refuse(http.StatusBadRequest, "NOT_FOUND", "Smart process not found")
	case staged && !slices.ContainsFunc(s.stages, func(known doc) bool { return known["STATUS_ID"] == stage }):
		return refuse(http.StatusBadRequest, "CRM_FIELD_ERROR_VALUE_NOT_VALID", `Invalid value of the field "Stage"`)
	case req.Entity == Deal:
		delete(req.Fields, "fm") // A deal has no phone.
	}
	it := s.store(req.Entity, req.Fields)
	if req.Entity != Contact {
		s.Received.Add(Entry{entityNames[req.Entity], req.Fields, describe(s.item(Contact, it["contactId"]))})
	}
	return result(doc{"item": maps.Clone(it)})
}

func channels(it doc) []any {
	list, _ := it["fm"].([]any)
	return list
}

func describe(contact doc) string {
	words := []string{text(contact["name"])}
	for _, ch := range channels(contact) {
		words = append(words, text(ch.(doc)["value"]))
	}
	return strings.Join(words, " ")
}

// update takes new phones and addresses under the keys n0, n1 and so on.
func (s *Server) update(req request) (int, any) {
	it := s.item(req.Entity, req.ID)
	added, ok := req.Fields["fm"].(doc)
	if it == nil || !ok {
		return refuse(http.StatusBadRequest, "NOT_FOUND", "Item not found")
	}
	for _, key := range slices.Sorted(maps.Keys(added)) {
		if strings.HasPrefix(key, "n") {
			it["fm"] = append(channels(it), added[key])
		}
	}
	return result(doc{"item": maps.Clone(it)})
}

func (s *Server) comment(req request) (int, any) {
	for e, name := range entityNames {
		if name == req.Fields["ENTITY_TYPE"] && s.item(e, req.Fields["ENTITY_ID"]) != nil && text(req.Fields["COMMENT"]) != "" {
			return result(s.Received.Add(Entry{Kind: "comment", Fields: req.Fields}))
		}
	}
	return refuse(http.StatusBadRequest, "", "Not found.")
}

var punctuation = regexp.MustCompile(`[\s()+-]`)

// findByChannel ignores punctuation, but does not take 8 for +7.
func (s *Server) findByChannel(req request) (int, any) {
	if len(req.Values) == 0 || len(req.Values) > 20 {
		return refuse(http.StatusBadRequest, "", "Communication values is not defined.")
	}
	bare := func(value any) string { return strings.ToLower(punctuation.ReplaceAllString(text(value), "")) }
	var ids []any
	for _, contact := range s.items[Contact] {
		for _, ch := range channels(contact) {
			if ch := ch.(doc); ch["typeId"] == req.Type && slices.ContainsFunc(req.Values, func(v string) bool { return bare(v) == bare(ch["value"]) }) {
				ids = append(ids, contact["id"])
			}
		}
	}
	if ids == nil {
		return result([]any{})
	}
	return result(doc{"CONTACT": ids})
}

func (s *Server) list(req request) (int, any) {
	items := matching(s.items[req.Entity], req)
	for _, it := range items {
		if !slices.Contains(req.Select, "*") {
			delete(it, "fm")
		}
	}
	return page(req, "items", items)
}

// matching returns copies of the rows that pass a request's filter.
func matching(rows []doc, req request) []doc {
	found := []doc{}
rows:
	for _, row := range rows {
		for condition, operand := range req.Filter {
			field := strings.TrimLeft(condition, "@=>")
			if !holds(text(row[field]), strings.TrimSuffix(condition, field), operand) {
				continue rows
			}
		}
		found = append(found, maps.Clone(row))
	}
	if cmp.Or(req.Order["id"], req.Order["ID"]) == "DESC" {
		slices.Reverse(found)
	}
	return found
}

func holds(value, operator string, operand any) bool {
	switch other := text(operand); operator {
	case "@":
		list, _ := operand.([]any)
		return slices.ContainsFunc(list, func(one any) bool { return text(one) == value })
	case ">":
		return cmp.Or(len(value)-len(other), strings.Compare(value, other)) > 0
	case ">=":
		at, _ := time.Parse(time.RFC3339, value)
		since, err := time.Parse(time.RFC3339, other)
		return err == nil && !at.Before(since)
	default:
		return value == other
	}
}
