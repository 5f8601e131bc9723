package flowpages

import (
	"patchbay/internal/flow"
	"patchbay/internal/studio"
	"patchbay/internal/web/ui"
)

var filterPage = newPage("filter")

type filterView struct {
	wizard

	Condition conditionForm
}

func (p pages) showFilter(r *ui.Request) error {
	b, err := p.open(r)
	if err != nil {
		return err
	}
	return p.answerFilter(r, b)
}

func (p pages) saveFilter(r *ui.Request) error {
	b, err := p.save(r, func(d *flow.Draft) error {
		d.Definition.Filter = readCondition(r, d.Definition.Filter)
		return nil
	})
	if err != nil {
		return err
	}
	return p.answerFilter(r, b)
}

func (p pages) answerFilter(r *ui.Request, b *studio.Bench) error {
	mistake := blocking(r, b.Mistake("filter"))
	v := filterView{p.wizard(r, b, filterStage), newConditionForm(r, b.Definition.Filter, b.Sources(r.Locale, 0))}
	v.Condition.Expression.Error = problemAt(r, mistake, "", "filter")
	return v.answer(r, filterPage, v, mistake)
}
