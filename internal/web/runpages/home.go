package runpages

import (
	"patchbay/internal/alert"
	"patchbay/internal/run"
	"patchbay/internal/web/ui"
)

const chartDays, recentRuns = 14, 8

var homePage = newPage("home")

type homeData struct {
	Troubles             []trouble
	Chart                chart
	Runs                 []*run.Run
	HasFlows, HasChannel bool
}

type trouble struct {
	alert.Trouble

	// Service is the provider's name.
	Service string
	// Due says that the next attempt is no longer in the future.
	Due bool
}

func (p *Pages) home(r *ui.Request) error {
	ctx, id := r.Context(), r.Access.ID
	var data homeData
	troubles, err := p.Board.Troubles(ctx, id)
	if err != nil {
		return err
	}
	for _, t := range troubles {
		shown := trouble{Trouble: t, Due: t.NextAttempt.Before(p.Now())}
		if connector, err := p.Catalog.Connector(t.Connector); err == nil {
			shown.Service = r.T(connector.Name)
		}
		data.Troubles = append(data.Troubles, shown)
	}
	days, err := p.History.Days(ctx, id, r.Locale.Zone, chartDays)
	if err != nil {
		return err
	}
	if data.Runs, err = p.History.List(ctx, run.Query{WorkspaceID: id, Limit: recentRuns}); err != nil {
		return err
	}
	flows, _, err := p.History.Choices(ctx, id)
	if err != nil {
		return err
	}
	channels, err := p.Channels.List(ctx, id)
	if err != nil {
		return err
	}
	data.Chart, data.HasFlows, data.HasChannel = newChart(days), len(flows) > 0, len(channels) > 0
	return renderLive(r, homePage, data)
}

type chart struct {
	Bars                  []bar
	Today, Total, Stopped int
}

// bar is a day, with its heights as percentages of the busiest day's.
type bar struct {
	run.Day

	Height, StoppedHeight int
}

// Date is the day of the month.
func (b bar) Date() int { return b.Start.Day() }

func newChart(days []run.Day) (c chart) {
	peak := 1
	for _, day := range days {
		peak, c.Today, c.Total, c.Stopped = max(peak, day.Runs), day.Runs, c.Total+day.Runs, c.Stopped+day.Stopped
	}
	// A single run stays visible beside thousands.
	height := func(n int) int { return max(n*100/peak, min(n, 1)*3) }
	for _, day := range days {
		c.Bars = append(c.Bars, bar{day, height(day.Runs), height(day.Stopped)})
	}
	return c
}
