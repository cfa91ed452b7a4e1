package arena

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/engine"
)

// OpenSessions is List for the waiting and active tables of the bearer's agent,
// unlisted ones too. It leaves out invitations, so a page may be short.
func (s *lobbyService) OpenSessions(ctx context.Context, bearer, cursor string, limit int) ([]engine.Summary, string, error) {
	agent, err := s.gate.needAgent(ctx, bearer)
	if err != nil {
		return nil, "", err
	}
	summaries, next, err := s.lists.list(ctx, s.lists.tablesOf(agent, engine.Waiting, engine.Active), cursor, limit)
	return withoutInvitations(summaries, agent), next, err
}

// OpenTables is OpenSessions with invitations, and with each table as it stands
// now. A listing cannot say whose turn it is, so this reads every session on the page.
func (s *lobbyService) OpenTables(ctx context.Context, bearer, cursor string, limit int) ([]engine.OpenTable, string, error) {
	agent, err := s.gate.needAgent(ctx, bearer)
	if err != nil {
		return nil, "", err
	}
	summaries, next, err := s.lists.list(ctx, s.lists.tablesOf(agent, engine.Waiting, engine.Active), cursor, limit)
	if err != nil {
		return nil, "", err
	}
	tables := make([]engine.OpenTable, len(summaries))
	var readers errgroup.Group
	readers.SetLimit(parallelReads)
	for i, summary := range summaries {
		readers.Go(func() (err error) {
			tables[i], err = s.openTable(ctx, summary, agent)
			return err
		})
	}
	if err := readers.Wait(); err != nil {
		return nil, "", err
	}
	return slices.DeleteFunc(tables, func(table engine.OpenTable) bool { return table.ID == "" || table.Status.Ended() }), next, nil
}

// openTable returns the zero value for a session that is not there. One that is
// damaged keeps its summary, so that it does not hide the agent's others.
func (s *lobbyService) openTable(ctx context.Context, listed engine.Summary, agent string) (table engine.OpenTable, err error) {
	asListed := engine.OpenTable{Summary: listed, Invited: listed.Invites(agent), ToAct: []int{}}
	defer func() {
		if fault := recover(); fault != nil {
			s.log.ErrorContext(ctx, "reading a session panicked", "session", listed.ID, "panic", fault)
			table = asListed
		}
	}()
	v, err := s.sessions.look(ctx, listed.ID, "")
	switch {
	case hasCode(err, engine.NotFound):
		return table, nil
	case hasCode(err, engine.Internal):
		return asListed, nil
	case err != nil:
		return table, err
	}
	defer v.leave()
	return v.session.OpenTable(agent), nil
}
