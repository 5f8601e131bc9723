package bitrix24

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"time"

	"patchbay/sdk"
	"patchbay/sdk/crm"
)

type event = sdk.Event[crm.Record]

var (
	leadCreated = watching(creations{leads}, sdk.TriggerSpec[settings, crm.Creations, crm.Record]{
		Key: "lead_created", Name: "Lead created", Description: "A new lead appears in the CRM.",
	})

	dealCreated = watching(creations{deals}, sdk.TriggerSpec[settings, crm.DealCreations, crm.Record]{
		Key: "deal_created", Name: "Deal created", Description: "A new deal appears in the CRM.",
		Options: map[string]sdk.OptionsFunc[settings, crm.DealCreations]{"pipeline": listPipelines[crm.DealCreations]},
	})

	leadMoved = watching(moves{leads}, sdk.TriggerSpec[settings, crm.Moves, crm.Record]{
		Key: "lead_stage_changed", Name: "Lead changed stage", Description: "A lead moves to another stage.",
		Options: map[string]sdk.OptionsFunc[settings, crm.Moves]{
			"stage": func(ctx context.Context, c *conn, _ crm.Moves) ([]sdk.Option, error) { return leads.stages(ctx, c, "") },
		},
	})

	dealMoved = watching(moves{deals}, sdk.TriggerSpec[settings, crm.DealMoves, crm.Record]{
		Key: "deal_stage_changed", Name: "Deal changed stage", Description: "A deal moves to another stage.",
		Options: map[string]sdk.OptionsFunc[settings, crm.DealMoves]{
			"pipeline": listPipelines[crm.DealMoves],
			"stage": func(ctx context.Context, c *conn, cfg crm.DealMoves) ([]sdk.Option, error) {
				return deals.stages(ctx, c, cfg.PipelineID)
			},
		},
	})
)

// watching completes a trigger. Bitrix24 never sends a webhook twice, so the
// trigger also polls, and a change has the same key whichever way it comes.
func watching[Cfg crm.Filter](f feed, spec sdk.TriggerSpec[settings, Cfg, crm.Record]) sdk.TriggerSpec[settings, Cfg, crm.Record] {
	events := func(ctx context.Context, c *conn, cfg Cfg, changes []change) (events []event, err error) {
		changes, err = f.kind().complete(ctx, c, changes)
		for _, ch := range changes {
			key := c.Settings.host() + "/" + spec.Key + "/" + ch.position
			events = append(events, event{Key: key, Data: ch.Record, Ignored: cfg.Ignored(ch.Record, ch.own)})
		}
		return events, err
	}
	spec.Sample = crm.Sample(f.kind().sampleLink())
	spec.Sample.Currency = "RUB"
	spec.Dedup = &sdk.Dedup{Strategy: sdk.DedupEventID}
	spec.Polling = &sdk.Polling{DefaultIntervalMinutes: 5, MinIntervalMinutes: 1}
	spec.Receive = func(_ context.Context, c *conn, _ Cfg, req *sdk.Webhook) (sdk.Receipt[crm.Record], error) {
		return receive(c, req, "ONCRM"+f.kind().name+f.verb())
	}
	spec.Confirm = func(ctx context.Context, c *conn, cfg Cfg, notice event) ([]event, error) {
		changes, err := f.noticed(ctx, c, notice.Data)
		if err != nil {
			return nil, err
		}
		return events(ctx, c, cfg, changes)
	}
	spec.Poll = func(ctx context.Context, c *conn, cfg Cfg, cursor string) (page sdk.Page[crm.Record], err error) {
		// Positions mean nothing on another portal, so there polling starts afresh.
		prefix := c.Settings.host() + "/"
		position, started := strings.CutPrefix(cursor, prefix)
		if !started {
			position = ""
		}
		changes, err := f.after(ctx, c, position)
		if err != nil || len(changes) == 0 {
			return sdk.Page[crm.Record]{Cursor: prefix + cmp.Or(position, "0")}, err
		} else if !started {
			return sdk.Page[crm.Record]{Cursor: prefix + changes[0].position}, nil
		}
		page.Cursor, page.More = prefix+changes[len(changes)-1].position, len(changes) == pageSize
		page.Events, err = events(ctx, c, cfg, changes)
		return page, err
	}
	return spec
}

// receive keeps only the record's id and the time. The rest of the body may hold tokens.
func receive(c *conn, req *sdk.Webhook, wanted string) (receipt sdk.Receipt[crm.Record], err error) {
	fields, err := req.Fields()
	if err != nil {
		return receipt, err
	}
	if token := c.Settings.ApplicationToken; token != "" && !sdk.SameSecret(crm.Text(fields, "auth", "application_token"), token) {
		return receipt, c.Errorf(sdk.KindAuth, "BAD_TOKEN", "The webhook's application token is not the one saved in the connection.")
	}
	if name := crm.Text(fields, "event"); name != "" && !strings.EqualFold(name, wanted) {
		return receipt, nil
	}
	id := crm.Text(fields, "data", "FIELDS", "ID")
	sent, timeErr := strconv.ParseInt(crm.Text(fields, "ts"), 10, 36)
	if _, idErr := strconv.ParseUint(id, 10, 63); idErr != nil || timeErr != nil {
		return receipt, c.Errorf(sdk.KindValidation, "BAD_EVENT", "The request is not a Bitrix24 event.")
	}
	receipt.Events = []event{{Data: crm.Record{ID: id, At: time.Unix(sent, 0).UTC()}}}
	return receipt, nil
}
