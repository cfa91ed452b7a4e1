package sqlite

import (
	"database/sql"
	"strings"
	"testing"
)

func TestReadsNeitherScanNorSortWhatIsStored(t *testing.T) {
	store := opened(t, newPath(t))
	for query, want := range map[string]string{
		selectShelf:   "PRIMARY KEY (agent=? AND game=? AND status=? AND listed=? AND (created_at,id)<(?,?))",
		selectDue:     "COVERING INDEX wakes",
		selectRecords: "(kind=? AND name>?)",
		selectCommits: "PRIMARY KEY (session=? AND last_seq>?)",
	} {
		var plan string
		must(t, store.read(t.Context(), func(c *conn) error {
			return c.each("EXPLAIN QUERY PLAN "+query, []any{1, 1, 1, 1, 1, 1}, func(row *sql.Rows) (bool, error) {
				var detail string
				err := row.Scan(new(int), new(int), new(int), &detail)
				if detail != "SCAN chain" {
					plan += detail + "\n"
				}
				return true, err
			})
		}))
		if !strings.Contains(plan, want) || strings.Contains(plan, "SCAN") || strings.Contains(plan, "TEMP B-TREE") {
			t.Errorf("%s\nis run as\n%s", query, plan)
		}
	}
}
