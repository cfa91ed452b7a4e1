package solver

// learner is what counterfactual regret minimisation (CFR) keeps of one decision.
type learner struct {
	choices []int

	// regrets is how much better each choice would have done than the play so far.
	regrets byChoice

	// taken adds up how often each was taken. It is the average that nears a solution.
	taken byChoice
}

// current returns the strategy for this iteration: each choice in proportion to the regret
// for not taking it.
func (r *learner) current() *byChoice {
	mix := &byChoice{}
	for roll := range rollCount {
		total := 0.0
		for _, choice := range r.choices {
			if regret := r.regrets[choice][roll]; regret > 0 {
				mix[choice][roll] = regret
				total += regret
			}
		}
		for _, choice := range r.choices {
			if total > 0 {
				mix[choice][roll] /= total
			} else {
				mix[choice][roll] = 1 / float64(len(r.choices))
			}
		}
	}
	return mix
}

// play adds the current strategy to the average, and returns it with a share of random choices.
func (r *learner) play(held *byRoll, weight, exploration float64) *byChoice {
	mix := r.current()
	for _, choice := range r.choices {
		for roll, chance := range &mix[choice] {
			r.taken[choice][roll] += weight * held[roll] * chance
		}
	}
	return withExploration(mix, r.choices, exploration)
}

// withExploration changes a mix to choose at random for a share of the time. Play then
// reaches every decision, so that the answers to moves that the solver never makes are
// sound too.
func withExploration(mix *byChoice, choices []int, share float64) *byChoice {
	for _, choice := range choices {
		for roll, chance := range &mix[choice] {
			mix[choice][roll] = chance*(1-share) + share/float64(len(choices))
		}
	}
	return mix
}

// learn adds the regrets for one visit, and returns what the current strategy was worth.
func (r *learner) learn(values *byChoice, weight float64) byRoll {
	value := expected(r.current(), values)
	for _, choice := range r.choices {
		r.regrets[choice].add(&values[choice], weight)
		r.regrets[choice].add(&value, -weight)
	}
	return value
}
