package main

import (
	"math"
	"math/rand/v2"
	"strings"

	"patchbay/internal/moderation/model"
)

// A sample is a row with the answer that one head should give, and how much that matters.
type sample struct {
	*row
	positive bool
	weight   float64
}

// answer gives what a row teaches a head, if anything.
func (r *row) answer(head model.Head) (positive, teaches bool) {
	tagged := strings.HasPrefix(r.source, "tags-") || r.source == writtenSource
	switch head {
	case model.Abuse:
		return r.abusive(), r.label != "spam"
	case model.Spam:
		return r.label == "spam", !r.abusive()
	case model.Sweet:
		return r.label == "sweet", tagged
	default:
		return r.label == "advice", tagged
	}
}

// samples weighs the rows so that a source counts as the square root of its
// size, and each language's two answers count alike.
func samples(rows []*row, head model.Head) []sample {
	type group struct {
		source, lang string
		positive     bool
	}
	var all []sample
	sizes, totals := map[group]float64{}, map[group]float64{}
	for _, r := range rows {
		if positive, teaches := r.answer(head); teaches {
			all = append(all, sample{row: r, positive: positive})
			sizes[group{r.source, r.lang, positive}]++
		}
	}
	for i, s := range all {
		all[i].weight = 1 / math.Sqrt(sizes[group{s.source, s.lang, s.positive}]+200)
		totals[group{"", s.lang, s.positive}] += all[i].weight
	}
	for i, s := range all {
		yes, no := totals[group{"", s.lang, true}], totals[group{"", s.lang, false}]
		all[i].weight *= 60
		if s.positive && head == model.Abuse {
			all[i].weight *= no / yes
		}
	}
	return all
}

// fit trains one head by logistic regression with AdaGrad, in a fixed order. The last weight is the bias.
func fit(rows []*row, head model.Head) []float32 {
	const epochs, rate, damping = 3, 0.4, 0.02
	type parameter struct{ weight, squares float32 }
	parameters := make([]parameter, model.Buckets+1)
	bias := &parameters[model.Buckets]
	update := func(p *parameter, gradient float32) {
		p.squares += gradient * gradient
		p.weight -= rate * gradient / float32(math.Sqrt(float64(p.squares+damping)))
	}
	all := samples(rows, head)
	order := rand.New(rand.NewPCG(1, uint64(head)))
	for range epochs {
		order.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		for _, s := range all {
			var sum float32
			for _, bucket := range s.Grams {
				sum += parameters[bucket].weight
			}
			odds := float64(sum)*s.GramValue() + float64(bias.weight)
			miss := 1 / (1 + math.Exp(-odds))
			if s.positive {
				miss--
			}
			update(bias, float32(miss*s.weight))
			gradient := float32(miss * s.weight * s.GramValue())
			for _, bucket := range s.Grams {
				update(&parameters[bucket], gradient)
			}
		}
	}
	weights := make([]float32, len(parameters))
	for i, p := range parameters {
		weights[i] = p.weight
	}
	return weights
}
