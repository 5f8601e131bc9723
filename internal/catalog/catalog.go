// Package catalog holds the connectors that this binary offers.
package catalog

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"patchbay/sdk"
)

// Catalog is a validated set of connectors. Where one has several majors, its
// look-ups give the newest; see [Catalog.Pinned] for the others.
type Catalog struct {
	all      []*sdk.Connector
	byKey    map[string]*sdk.Connector
	versions []*sdk.Connector
}

// New validates the connectors and indexes them. A connector's majors are
// listed newest first.
func New(connectors ...*sdk.Connector) (*Catalog, error) {
	c := &Catalog{versions: connectors, byKey: map[string]*sdk.Connector{}}
	var errs []error
	majors := map[string]int{}
	for _, connector := range connectors {
		errs = append(errs, connector.Validate())
		major, _ := strconv.Atoi(sdk.Major(connector.Version))
		if earlier, listed := majors[connector.Key]; !listed {
			c.all, c.byKey[connector.Key] = append(c.all, connector), connector
		} else if major >= earlier {
			errs = append(errs, fmt.Errorf("connector %s is listed twice, or its majors are not newest first", connector.Key))
		}
		majors[connector.Key] = major
	}
	return c, errors.Join(errs...)
}

// All returns the connectors in the catalogue's order.
func (c *Catalog) All() []*sdk.Connector { return c.all }

// Connector finds a connector. Like the other look-ups, its error tells a
// flow's author what there is to choose from.
func (c *Catalog) Connector(key string) (*sdk.Connector, error) {
	if connector := c.byKey[key]; connector != nil {
		return connector, nil
	}
	keys := make([]string, len(c.all))
	for i, connector := range c.all {
		keys[i] = connector.Key
	}
	return nil, unknown("There is no connector %q; write one of: %s.", key, keys)
}

// Trigger finds a trigger by a name such as "tilda.form_submitted".
func (c *Catalog) Trigger(use string) (*sdk.Connector, *sdk.Trigger, error) {
	return member(c, "There is no trigger %q; write one of: %s.", use,
		func(c *sdk.Connector) []*sdk.Trigger { return c.Triggers }, func(t *sdk.Trigger) string { return t.Key })
}

// Action finds an action by a name such as "telegram.send_message".
func (c *Catalog) Action(use string) (*sdk.Connector, *sdk.Action, error) {
	return member(c, "There is no action %q; write one of: %s.", use,
		func(c *sdk.Connector) []*sdk.Action { return c.Actions }, func(a *sdk.Action) string { return a.Key })
}

func member[T any](
	c *Catalog, missing, use string, members func(*sdk.Connector) []*T, key func(*T) string,
) (*sdk.Connector, *T, error) {
	connectorKey, memberKey, _ := strings.Cut(use, ".")
	among := c.all
	if connector := c.byKey[connectorKey]; connector != nil && len(members(connector)) > 0 {
		among = []*sdk.Connector{connector}
	}
	var choices []string
	for _, connector := range among {
		for _, m := range members(connector) {
			if connector.Key == connectorKey && key(m) == memberKey {
				return connector, m, nil
			}
			choices = append(choices, connector.Key+"."+key(m))
		}
	}
	return nil, nil, unknown(missing, use, choices)
}

func unknown(format, name string, choices []string) error {
	if name == "" {
		return sdk.Errorf(sdk.KindValidation, "NOT_CHOSEN", "Nothing is named here; write one of: %s.", strings.Join(choices, ", "))
	}
	return sdk.Errorf(sdk.KindValidation, "NOT_IN_CATALOG", format, name, strings.Join(choices, ", "))
}
