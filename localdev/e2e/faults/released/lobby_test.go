package released

import (
	"maps"
	"net/http"
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/tournament"
)

func (h *host) tournament(id string) tournament.Tournament {
	return ask[tournament.Tournament](h, exchange{Path: "/api/tournaments/" + id})
}

// accept has each agent take its seat at a tournament's table.
func (h *host) accept(invitation engine.Summary) table {
	at := table{ID: invitation.ID}
	for _, seat := range invitation.Seats {
		name := seat.Name
		if seat.Open {
			name = seat.Reserved
			ask[any](h, post(at.path()+"/join", secret(name), ""))
		}
		at.Bearers = append(at.Bearers, secret(name))
	}
	return at
}

func TestATournamentInMidRoundIsPlayedToItsEnd(t *testing.T) {
	onFixturesWith(t, func(m manifest) bool { return m.Tournament != "" }, func(t *testing.T, h *host, m manifest) {
		tables := func() []engine.Summary {
			return ask[page](h, exchange{Path: "/api/tournaments/" + m.Tournament + "/sessions"}).Sessions
		}
		for range h.tournament(m.Tournament).Rounds {
			for _, invitation := range tables() {
				h.playOut(h.accept(invitation))
			}
			h.sweepAfter(10 * time.Minute)
		}
		final, played := h.tournament(m.Tournament), tables()
		if final.Status != engine.Finished || final.Games != final.ScheduledGames || len(played) != final.Games {
			t.Fatalf("after %d tables it is at %+v", len(played), final)
		}
		leads := map[string]float64{}
		for _, at := range played {
			seats := h.verify(at.ID).Session.Seats
			for _, seat := range seats {
				for _, rival := range seats {
					leads[seat.Name] += float64(*seat.Score-*rival.Score) / float64(len(seats))
				}
			}
		}
		for _, s := range final.Standings {
			if loss := lost(s.Name, leads[s.Name]/float64(s.Games), s.Mean); loss != "" || s.Missed != 0 || s.Games != final.Rounds*final.TableSize {
				t.Errorf("got %+v; in the records %s", s, loss)
			}
		}
	})
}

func TestOnlyWorkingWebhooksAreSentEventsAndWithTheirOldSecrets(t *testing.T) {
	onFixturesWith(t, func(m manifest) bool { return m.Secrets != nil }, func(t *testing.T, h *host, m manifest) {
		receivers, err := h.arena.Webhooks().Receivers(t.Context())
		check(t, err)
		secrets := map[string]string{}
		for _, receiver := range receivers {
			secrets[receiver.Agent] = receiver.Secret
		}
		if !maps.Equal(secrets, m.Secrets) {
			t.Errorf("the secrets are %v, want %v", secrets, m.Secrets)
		}
	})
}

func TestLimitsStayUsedUpUntilTheyComeBack(t *testing.T) {
	onFixturesWith(t, func(m manifest) bool { return m.OverLimit != nil }, func(t *testing.T, h *host, m manifest) {
		for _, request := range m.OverLimit {
			if got := h.send(request); got.Status != http.StatusTooManyRequests {
				t.Errorf("%s gives %d: %s", request.Path, got.Status, got.Reply)
			}
		}
		h.sweepAfter(25 * time.Hour)
		for _, request := range m.OverLimit {
			ask[any](h, request)
		}
	})
}
