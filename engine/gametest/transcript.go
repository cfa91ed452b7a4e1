package gametest

import (
	"strings"

	"github.com/parlor/parlor/engine"
)

// transcriptFor returns the words for the position's own steps.
func (at position) transcriptFor(viewer int) string {
	return transcribe(at.Transcribe(viewer, at.Seq()-len(at.steps)), at.sinceCheckpoint, at.steps)
}

func transcribe(page *engine.Transcriber, runs ...[]engine.RawStep) string {
	for _, steps := range runs {
		for _, raw := range steps {
			if err := page.Add(raw); err != nil {
				panic(err)
			}
		}
	}
	return page.Transcript().Text
}

// checkTranscriptGrows compares the words given move by move with those given
// all at once. It stops short of the last move, which makes secrets public.
func checkTranscriptGrows(p *playthrough) error {
	running := p.positions[:max(1, len(p.moves))]
	viewer := p.number % (p.seats() + 1)
	var pieces strings.Builder
	var steps []engine.RawStep
	for _, at := range running {
		pieces.WriteString(at.transcriptFor(viewer))
		steps = append(steps, at.steps...)
	}
	whole := transcribe(running[len(running)-1].Transcribe(viewer, 0), steps)
	return firstDifference("the transcript of "+viewerName(viewer)+" changed as the game went on", pieces.String(), whole)
}
