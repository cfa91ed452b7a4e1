package players

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/parlor/parlor/client"
)

// bytesPerToken errs on the side of more tokens, as a transcript is full of numbers.
const bytesPerToken = 3

// gameMemory is a seat's transcript, kept within a budget. It only grows at its end, so
// that endpoints can cache it. Past the budget it shrinks by a large part at once, so that
// this is rare.
type gameMemory struct {
	budget int // In bytes.
	seq    int // The last step that it holds.
	rounds int // How many have ended. A round is whatever ends in a result: a hand, or a day.

	lines    []memoryLine
	isShrunk bool
}

type memoryLine struct {
	text     string
	isResult bool
	page     int // The seq of the page that it came in.
}

// update adds what has happened, as far as the step seq at least.
func (m *gameMemory) update(ctx context.Context, table *client.Table, seq int) error {
	for more := m.seq < seq; more; {
		page, err := table.Transcript(ctx, m.seq)
		if err != nil {
			return err
		}
		number, before := 0, ""
		for text := range strings.Lines(page.Text) {
			if number++; !isFallbacksNote(before, text) {
				m.lines = append(m.lines, memoryLine{text, slices.Contains(page.ResultLines, number), page.Seq})
			}
			before = text
		}
		more = page.NextAfter != nil && page.Seq > m.seq
		m.seq, m.rounds = page.Seq, m.rounds+len(page.ResultLines)
		m.fit()
	}
	return nil
}

// isFallbacksNote reports whether a line is the note that we put on a fallback. It is left
// out of the memory, since a small model would copy it as its own.
func isFallbacksNote(before, line string) bool {
	return strings.HasSuffix(before, "(a default).\n") && strings.HasPrefix(line, "Your note: ")
}

// parts returns the memory for a prompt, in the pieces in which it came.
func (m *gameMemory) parts() []string {
	parts := []string{"The game so far:\n"}
	if m.isShrunk {
		parts[0] = "The game so far, with some of it left out, and the oldest rounds cut down to their results:\n"
	}
	var part strings.Builder
	for i, line := range m.lines {
		if part.WriteString(line.text); i+1 == len(m.lines) || m.lines[i+1].page != line.page {
			parts = append(parts, part.String())
			part.Reset()
		}
	}
	return parts
}

func sizeOf(lines []memoryLine) (bytes int) {
	for _, line := range lines {
		bytes += len(line.text)
	}
	return bytes
}

// fit shrinks the memory to three quarters of its budget, if it is over it.
func (m *gameMemory) fit() {
	if sizeOf(m.lines) <= m.budget {
		return
	}
	m.isShrunk = true
	results, rest := m.shrinkOldestRounds()
	for size := sizeOf(results); size > m.budget/2; results = results[1:] {
		size -= len(results[0].text)
	}
	m.lines = append(results, withoutLongest(rest, m.budget*3/4-sizeOf(results))...)
}

// shrinkOldestRounds cuts whole rounds down to their results, until half the budget is free.
func (m *gameMemory) shrinkOldestRounds() (results, rest []memoryLine) {
	rest = m.lines
	for size := sizeOf(rest); size > m.budget/2; {
		end := slices.IndexFunc(rest, func(line memoryLine) bool { return line.isResult })
		if end < 0 {
			break
		}
		size -= sizeOf(rest[:end])
		results, rest = append(results, rest[end]), rest[end+1:]
	}
	return results, rest
}

// withoutLongest drops lines until the rest fit in room bytes. The longest go first, so
// that a flood of chat cannot push the moves out.
func withoutLongest(lines []memoryLine, room int) []memoryLine {
	order := make([]int, len(lines))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(len(lines[b].text), len(lines[a].text)) })
	lines = slices.Clone(lines)
	for size := sizeOf(lines); size > room && len(order) > 0; order = order[1:] {
		size -= len(lines[order[0]].text)
		lines[order[0]].text = ""
	}
	return slices.DeleteFunc(lines, func(line memoryLine) bool { return line.text == "" })
}

// tighten shrinks the memory by lowering its budget. It reports false if the memory is empty.
func (m *gameMemory) tighten() bool {
	size := sizeOf(m.lines)
	if size == 0 {
		return false
	}
	m.budget = size * 3 / 4
	m.fit()
	return true
}

// keepOnlyResults drops all that players wrote, and reports whether anything went.
func (m *gameMemory) keepOnlyResults() bool {
	before := len(m.lines)
	m.lines = slices.DeleteFunc(m.lines, func(line memoryLine) bool { return !line.isResult })
	m.isShrunk = true
	return len(m.lines) < before
}
