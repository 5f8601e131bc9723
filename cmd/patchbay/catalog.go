package main

import (
	"errors"
	"fmt"
	"time"

	"patchbay/bundles"
	"patchbay/internal/app"
	"patchbay/internal/bundle"
	"patchbay/internal/certify"
	"patchbay/internal/i18n"
	"patchbay/internal/scaffold"
	"patchbay/sdk"
)

type connectorCommands struct {
	List  connectorListCommand  `cmd:"" help:"List the connectors."`
	Check connectorCheckCommand `cmd:"" help:"Check connectors against the certification list."`
	New   connectorNewCommand   `cmd:"" help:"Start a connector in ./connectors."`
}

type bundleCommands struct {
	List bundleListCommand `cmd:"" help:"List the bundles."`
}

type connectorListCommand struct {
	JSON bool `help:"Print their manifests."`
}

func (c *connectorListCommand) Run(s *shell) error {
	all := app.Connectors()
	if c.JSON {
		return s.printJSON(all)
	}
	t := newTable(s.stdout)
	t.row("KEY", "VERSION", "STATUS", "CATEGORY", "DESCRIPTION")
	for _, connector := range all {
		t.row(connector.Key, connector.Version, connector.Status, connector.Category, connector.Description)
	}
	return t.Flush()
}

type connectorCheckCommand struct {
	Key string `arg:"" optional:"" help:"One connector; by default all."`
}

func (c *connectorCheckCommand) Run(s *shell) error {
	all := app.Connectors()
	texts, t := i18n.For(all), newTable(s.stdout)
	var faults []error
	found := false
	for _, connector := range all {
		if c.Key != "" && c.Key != connector.Key {
			continue
		}
		found = true
		lacks := certify.Check(connector, texts)
		for _, lack := range lacks {
			faults = append(faults, fmt.Errorf("%s: %s", connector.Key, lack))
		}
		t.row(connector.Key, connector.Version, map[bool]string{true: "passes", false: "fails"}[len(lacks) == 0], describe(connector.Record))
	}
	if !found {
		return fmt.Errorf("there is no connector %q; a new one must be listed in connectors/connectors.go", c.Key)
	}
	return errors.Join(append(faults, t.Flush())...)
}

func describe(r sdk.Record) string {
	return fmt.Sprintf("API %s; docs read %s; security review done: %t; met a live sandbox: %t", r.APIVersion, r.DocsRead, r.SecurityReviewed, r.MetSandbox)
}

type connectorNewCommand struct {
	Key string `arg:"" help:"Its permanent key, such as my-crm."`
}

func (c *connectorNewCommand) Run(s *shell) error {
	dir, err := scaffold.Connector(".", c.Key, time.Now())
	if err == nil {
		fmt.Fprintf(s.stdout, "Made %s. Run \"go test ./%[1]s\", and add its New() to connectors/connectors.go.\n", dir)
	}
	return err
}

type bundleListCommand struct {
	JSON bool `help:"Print JSON."`
}

func (c *bundleListCommand) Run(s *shell) error {
	all, err := bundle.NewLibrary(bundles.Files).All()
	if err != nil {
		return err
	} else if c.JSON {
		return s.printJSON(all)
	}
	t := newTable(s.stdout)
	t.row("KEY", "VERSION", "NAME")
	for _, b := range all {
		t.row(b.Key, b.Version, b.Name.In(i18n.English))
	}
	return t.Flush()
}
