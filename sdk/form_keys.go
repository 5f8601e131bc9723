package sdk

import (
	"net/http"
	"strconv"
	"strings"
)

// maxKeyDepth is how many brackets a form's key may have and still nest.
const maxKeyDepth = 16

// form gathers a form's pairs into the shape that [Webhook.Fields] describes.
type form struct {
	root formNode
	keys int
}

// formNode is one name in a form. It may have both values and members, so no
// key can displace another. An index is only ever a member's name, so a large
// one costs no memory.
type formNode struct {
	values  []any
	members map[string]*formNode
	// next is where the search for a free index resumes.
	next int
}

func (f *form) add(key string, value any) error {
	if f.keys++; f.keys > MaxFormKeys {
		return refuseBody(http.StatusRequestEntityTooLarge, CodeTooManyKeys, "The form has more than %d fields.", MaxFormKeys)
	}
	name, path := splitKey(key)
	node := f.root.member(name)
	for _, step := range path {
		if step == "" {
			step = node.freeIndex()
		}
		node = node.member(step)
	}
	node.values = append(node.values, value)
	return nil
}

// splitKey cuts "a[b][]" into "a" and the path "b", "". A key that does not
// have that form, or is too deep, is a name as it stands.
func splitKey(key string) (name string, path []string) {
	name, rest, _ := strings.Cut(key, "[")
	rest, closed := strings.CutSuffix(rest, "]")
	if name == "" || !closed {
		return key, nil
	}
	for step := range strings.SplitSeq(rest, "][") {
		if len(path) == maxKeyDepth || strings.ContainsAny(step, "[]") {
			return key, nil
		}
		path = append(path, step)
	}
	return name, path
}

func (n *formNode) member(name string) *formNode {
	if n.members == nil {
		n.members = map[string]*formNode{}
	}
	member := n.members[name]
	if member == nil {
		member = &formNode{}
		n.members[name] = member
	}
	return member
}

func (n *formNode) freeIndex() string {
	for n.members[strconv.Itoa(n.next)] != nil {
		n.next++
	}
	return strconv.Itoa(n.next)
}

func (n *formNode) value() any {
	values := n.values
	if n.isList() {
		for i := range len(n.members) {
			values = append(values, n.members[strconv.Itoa(i)].value())
		}
		return values
	}
	if len(n.members) > 0 {
		values = append(values, n.object())
	}
	if len(values) == 1 {
		return values[0]
	}
	return values
}

// isList reports whether the members are numbered from 0 without a gap.
func (n *formNode) isList() bool {
	for i := range len(n.members) {
		if n.members[strconv.Itoa(i)] == nil {
			return false
		}
	}
	return len(n.members) > 0
}

func (n *formNode) object() Values {
	object := make(Values, len(n.members))
	for name, member := range n.members {
		object[name] = member.value()
	}
	return object
}
