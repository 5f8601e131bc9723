package flowfile

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"patchbay/internal/connection"
	"patchbay/internal/flow"
	"patchbay/sdk"
)

type (
	fileYAML struct {
		Connections []connectionYAML `yaml:"connections"`
		Flows       []flowYAML       `yaml:"flows"`
	}
	connectionYAML struct {
		Name      string       `yaml:"name"`
		Connector string       `yaml:"connector"`
		Auth      sdk.AuthType `yaml:"auth,omitempty"`
		Settings  sdk.Values   `yaml:"settings,omitempty"`
	}
	flowYAML struct {
		Name    string      `yaml:"name"`
		Enabled *bool       `yaml:"enabled,omitempty"`
		Trigger triggerYAML `yaml:"trigger"`
		Filter  string      `yaml:"filter,omitempty"`
		Steps   []stepYAML  `yaml:"steps"`
	}
	triggerYAML struct {
		Use        string     `yaml:"use"`
		Connection string     `yaml:"connection,omitempty"`
		Settings   sdk.Values `yaml:"settings,omitempty"`
	}
	stepYAML struct {
		Name             string     `yaml:"name"`
		Use              string     `yaml:"use"`
		Connection       string     `yaml:"connection"`
		If               string     `yaml:"if,omitempty"`
		ResendWhenUnsure bool       `yaml:"resend_when_unsure,omitempty"`
		Input            sdk.Values `yaml:"input,omitempty"`
	}
)

// Export writes a flow file for a workspace, or for just the given flows and
// their connections. Each secret is replaced by a variable: the one that it was
// read from, if any.
func (s *Service) Export(ctx context.Context, w io.Writer, workspaceID int64, only ...int64) error {
	r := s.DB.Read(ctx)
	// Flows are read first, so that every connection that they use is seen.
	flows, err := s.Flows.List(r, workspaceID)
	if err != nil {
		return err
	}
	connections, err := s.Connections.List(r, workspaceID)
	if err != nil {
		return err
	}
	names := map[int64]string{}
	for _, c := range connections {
		names[c.ID] = c.Name
	}
	var file fileYAML
	used := map[int64]bool{}
	for _, f := range flows {
		if len(only) == 0 || slices.Contains(only, f.ID) {
			file.Flows = append(file.Flows, exportFlow(f, names))
			for _, id := range f.Definition.V.ConnectionIDs() {
				used[id] = true
			}
		}
	}
	owners := variableOwners{}
	for _, c := range connections {
		if len(only) == 0 || used[c.ID] {
			file.Connections = append(file.Connections, exportConnection(c, owners))
		}
	}
	encoder := yaml.NewEncoder(w)
	encoder.SetIndent(2)
	if err := encoder.Encode(file); err != nil {
		return fmt.Errorf("write the flow file: %w", err)
	}
	return encoder.Close()
}

func exportConnection(c *connection.Connection, owners variableOwners) connectionYAML {
	out := connectionYAML{Name: c.Name, Connector: c.Connector.Key, Settings: exportValues(c.Settings)}
	if c.Auth.Type != c.Connector.Auth.Type {
		out.Auth = c.Auth.Type
	}
	for _, field := range c.Auth.Fields {
		switch value := c.Settings[field.Key]; {
		case value == nil:
		case field.Secret || c.Variables[field.Key] != "":
			out.Settings[field.Key] = "${" + owners.name(c, field.Key) + "}"
		default:
			if text, isText := value.(string); isText {
				out.Settings[field.Key] = strings.ReplaceAll(text, "${", "$${")
			}
		}
	}
	return out
}

// variableOwners holds the value behind each variable of an export, so that two
// different secrets never share a name.
type variableOwners map[string]string

var notInVariable = regexp.MustCompile(`^[^A-Z]+|[^A-Z0-9]+`)

func (o variableOwners) name(c *connection.Connection, key string) string {
	base := c.Variables[key]
	if base == "" {
		base = strings.TrimPrefix(notInVariable.ReplaceAllString(strings.ToUpper(c.Name+"_"+key), "_"), "_")
	}
	value := fmt.Sprint(c.Settings[key])
	for n, name := 2, base; ; n, name = n+1, fmt.Sprintf("%s_%d", base, n) {
		if owner, taken := o[name]; !taken || owner == value {
			o[name] = value
			return name
		}
	}
}

func exportFlow(f *flow.Flow, connections map[int64]string) flowYAML {
	def := f.Definition.V
	out := flowYAML{Name: f.Name, Filter: def.Filter, Trigger: triggerYAML{
		Use: def.Trigger.Use, Connection: connections[def.Trigger.ConnectionID], Settings: exportValues(def.Trigger.Settings),
	}}
	if !f.Enabled {
		out.Enabled = &f.Enabled
	}
	for _, step := range def.Steps {
		out.Steps = append(out.Steps, stepYAML{
			Name: step.Name, Use: step.Use, Connection: connections[step.ConnectionID],
			If: step.If, ResendWhenUnsure: step.ResendWhenUnsure, Input: exportValues(step.Input),
		})
	}
	return out
}

func exportValues(values sdk.Values) sdk.Values {
	out := make(sdk.Values, len(values))
	for key, value := range values {
		out[key] = exportValue(value)
	}
	return out
}

// exportValue keeps numbers as they were written, and text of several lines in
// quotes, where its spaces cannot be mistaken for indentation.
func exportValue(value any) any {
	switch v := value.(type) {
	case json.Number:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: v.String()}
	case string:
		if strings.Contains(v, "\n") {
			return &yaml.Node{Kind: yaml.ScalarNode, Value: v, Style: yaml.DoubleQuotedStyle}
		}
	case sdk.Values:
		return exportValues(v)
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = exportValue(item)
		}
		return items
	}
	return value
}
