package web

import (
	"cmp"
	"context"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
)

// stepsLeadingTo is what the replay needs to stand at a step. One step more may be its say.
func stepsLeadingTo(step int) stepRange { return stepRange{step - recentSteps, step + 1} }

// placeReplay stands the replay at a step or, if that is a move with a say, at the say.
func (r *record) placeReplay(ctx context.Context, history *arena.History, step int) error {
	frames, err := readFrames(ctx, history, stepsLeadingTo(step), engine.Pictures{From: step, To: step, Outline: true})
	if err != nil {
		return err
	}
	if last := len(frames) - 1; frames[last].Step.Seq > step && !frames[last].Step.IsSayOf(frames[last-1].Step) {
		frames = frames[:last]
	}
	frame := frames[len(frames)-1]
	r.Step, r.Lately = frame.Step.Seq, r.Review.withGrades(lastEntries(logEntries(r.game, r.View, frames)))

	entry := r.Lately[len(r.Lately)-1]
	at := entry.Seq - frames[0].Step.Seq
	r.Analysis = r.Review.analyse(entry, frames[max(0, at-1)], frames[at])
	switch {
	case !r.IsPast() && r.Status != engine.Finished:
		r.Table = presentTable(r.game, r.View)
	case r.Open:
		r.Table = pastTable(r.View, frame, cmp.Or(frame.Open, frame.Scene))
	default:
		r.Table = pastTable(r.View, frame, frame.Scene)
	}
	return nil
}

// Window and Recent tell the script how frames are served.
func (*record) Window() int { return windowSteps }
func (*record) Recent() int { return recentEntries }

// IsPast reports whether the replay stands before the newest step.
func (r *record) IsPast() bool { return r.Step < r.Seq }

// replayJumps is where each of the replay's buttons leads.
type replayJumps struct{ ChapterBack, Back, On, ChapterOn, MistakeBack, MistakeOn int }

func (r *record) Jumps() replayJumps {
	first := r.Lately[len(r.Lately)-1].Seq
	jumps := replayJumps{ChapterBack: 1, Back: max(1, first-1), On: min(r.Seq, r.Step+1), ChapterOn: r.Seq}
	jumps.MistakeBack, jumps.MistakeOn = r.Review.mistakesAround(first)
	for _, chapter := range r.Chapters {
		if chapter.Seq < first {
			jumps.ChapterBack = chapter.Seq
		} else if chapter.Seq > r.Step {
			jumps.ChapterOn = min(jumps.ChapterOn, chapter.Seq)
		}
	}
	return jumps
}
