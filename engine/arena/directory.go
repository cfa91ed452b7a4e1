package arena

import (
	"context"
	"crypto/sha256"
	"encoding/binary"

	"github.com/parlor/parlor/engine/rating"
)

// mostRatingsPerPage is a mean, which leaves room for a page that chance makes fuller.
const mostRatingsPerPage = 500

// directory finds any player's rating, in a field that is too large for the board.
type directory struct {
	ID    string `json:"id"` // It is kept secret, so that nobody can choose names to overfill one page.
	Pages int    `json:"pages"`
}

func (d directory) group() string { return "directory/" + d.ID }

func (d directory) pageOf(name string) int {
	sum := sha256.Sum256([]byte(d.ID + name))
	return int(binary.BigEndian.Uint32(sum[:]) % uint32(d.Pages))
}

// storeDirectory stores every rating in the directory's pages. It begins a larger directory
// when the players have outgrown the last. Through must grow whenever a rating changes.
func (c ladder) storeDirectory(ctx context.Context, d directory, all rating.Standings, through int) (directory, error) {
	if len(all) > d.Pages*mostRatingsPerPage {
		d = directory{ID: newID(), Pages: 2 * len(all) / mostRatingsPerPage}
	}
	pages := make([][]*rating.Rating, d.Pages)
	for i := range all {
		page := d.pageOf(all[i].Name)
		pages[page] = append(pages[page], &all[i].Rating)
	}
	for index, rows := range pages {
		if err := (rowPage[*rating.Rating]{index, through, rows}).store(ctx, c.backend, d.group()); err != nil {
			return d, err
		}
	}
	return d, nil
}
