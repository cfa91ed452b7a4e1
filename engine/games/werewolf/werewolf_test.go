package werewolf

import (
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games/internal/script"
)

var (
	five  = []role{wolf, seer, doctor, villager, villager}
	seven = []role{villager, wolf, wolf, seer, doctor, villager, villager}
)

func TestASecondWolfComesAtSevenSeats(t *testing.T) {
	for seats, pack := range map[int]int{5: 1, 6: 1, 7: 2, 8: 2, 9: 2, 10: 2} {
		counts := map[role]int{}
		for _, p := range New().Start(&engine.Table{Seats: seats, Seed: "a"}).(*state).Players {
			counts[p.Role]++
		}
		script.Want(t, counts, map[role]int{wolf: pack, seer: 1, doctor: 1, villager: seats - pack - 2})
	}
}

func TestOneCardCannotBeFixedTwice(t *testing.T) {
	spec := engine.Spec{Seats: slices.Repeat([]engine.SeatSpec{{Open: true}}, 5), Dice: map[string]int{"role/s1": 1, "role/s4": 1}}
	if _, _, err := engine.Create(New(), spec, engine.Origin{}, now); err == nil || !strings.Contains(err.Error(), `both "role/s1" and "role/s4"`) {
		t.Errorf("got %v", err)
	}
}

func TestWolvesKnowEachOtherAndNobodyElseKnowsAnyone(t *testing.T) {
	tb := deal(t, seven...)
	for viewer, wantKnown := range map[int][]int{0: nil, 1: {1}, 2: {2, 3}, 3: {2, 3}, 4: {4}} {
		var known []int
		for _, p := range tb.state(viewer).Players {
			if p.Role != nil {
				known = append(known, p.Seat)
			}
		}
		script.Want(t, known, wantKnown)
	}
}

func TestTheLowestLivingWolfChoosesTheVictim(t *testing.T) {
	tb := deal(t, seven...)
	tb.night(map[int]int{2: 6, 3: 7, 5: 7})
	script.Want(t, tb.state(0).LastNight, &dawn{Day: 1, Killed: new(6), Role: villager})
	tb.day(map[int]int{1: 2})
	tb.night(map[int]int{3: 4, 5: 1})
	script.Want(t, tb.statuses(), []string{alive, putOut, alive, killed, alive, killed, alive})
}

func TestTheDoctorSavesItsTargetOnlyWhileItLives(t *testing.T) {
	tb := deal(t, seven...)
	tb.night(map[int]int{2: 4, 5: 4})
	script.Want(t, tb.state(0).LastNight, &dawn{Day: 1})
	tb.day(map[int]int{1: 5})
	tb.night(map[int]int{2: 4})
	script.Want(t, tb.state(0).LastNight.Killed, new(4))
}

func TestTheSeerAloneLearnsWhetherItsTargetIsAWolf(t *testing.T) {
	tb := deal(t, seven...)
	tb.night(map[int]int{4: 3, 2: 1, 5: 1})
	tb.day(nil)
	tb.night(map[int]int{4: 5, 2: 1, 5: 1})
	script.Want(t, tb.state(4).Sights, []sight{{3, true}, {5, false}})
	for viewer := range 8 {
		for _, told := range []string{"Told to you alone: Seat 3 is a wolf.\nNobody died in night 1.", "Seat 5 is not a wolf."} {
			script.Want(t, strings.Contains(tb.transcript(viewer), told), viewer == 4)
		}
	}
}

func TestTheTalkOpensOneLivingSeatFurtherOnEachDay(t *testing.T) {
	tb := deal(t, seven...)
	tb.night(map[int]int{2: 1})
	script.Want(t, tb.talk(), []int{2, 3, 4, 5, 6, 7, 2, 3, 4, 5, 6, 7})
	tb.day(nil)
	tb.night(map[int]int{2: 7})
	script.Want(t, tb.talk(), []int{3, 4, 5, 6, 2, 3, 4, 5, 6, 2})
}

func TestMostVotesPutASeatOutAndATieNobody(t *testing.T) {
	for _, test := range []struct {
		votes map[int]int
		out   *int
	}{{map[int]int{1: 6}, new(6)}, {map[int]int{1: 6, 2: 6, 6: 7}, new(6)}, {map[int]int{1: 6, 6: 7}, nil}, {nil, nil}} {
		tb := deal(t, seven...)
		tb.night(map[int]int{2: 1, 5: 1})
		tb.day(test.votes)
		script.Want(t, tb.state(0).LastVote.PutOut, test.out)
	}
}

func TestTheVillageWinsWhenNoWolfIsLeftAndItsDeadScoreToo(t *testing.T) {
	tb := deal(t, five...)
	tb.night(map[int]int{1: 5})
	tb.day(map[int]int{2: 1})
	script.Want(t, tb.scores(), []int{0, 1, 1, 1, 1})
	script.Want(t, []string{tb.view(0).Seats[0].Team, tb.view(0).Seats[4].Team}, []string{"wolves", "village"})
}

func TestTheWolvesWinOnceTheyAreHalfOfTheLiving(t *testing.T) {
	tb := deal(t, seven...)
	tb.night(map[int]int{2: 1})
	tb.day(map[int]int{2: 7})
	script.Want(t, tb.scores(), nil)
	tb.night(map[int]int{2: 4})
	script.Want(t, tb.scores(), []int{0, 1, 1, 0, 0, 0, 0})
}

func TestTheWolvesWinWhenTheDaysRunOutUnlessTheLastVoteEndsThem(t *testing.T) {
	for out, wolfScore := range map[int]int{4: 1, 1: 0} {
		tb := dealWith(t, map[string]int{"days": 1}, five...)
		tb.night(map[int]int{1: 4, 3: 4})
		tb.day(map[int]int{2: out})
		script.Want(t, tb.scores()[0], wolfScore)
	}
}

func TestAMissedNightTargetsTheNextLivingSeatButNoFellowWolf(t *testing.T) {
	tb := deal(t, seven...)
	for seat, named := range map[int]int{1: 2, 2: 4, 3: 4, 7: 1} {
		script.Want(t, tb.view(seat).DefaultAction.Action, actionAgainst(target, named))
	}
	tb.night(map[int]int{2: 1})
	tb.talk()
	script.Want(t, tb.view(7).DefaultAction.Name, abstain)
	tb.day(nil)
	script.Want(t, tb.view(7).DefaultAction.Action, actionAgainst(target, 2))
}

func TestNightTalkReachesTheWolvesAloneUntilTheEnd(t *testing.T) {
	tb := deal(t, seven...)
	seq := tb.session.Seq()
	tb.say(2, "howl")
	tb.say(1, "snore")
	tb.take(tb.session.Say(3, engine.Message{Text: "psst", To: 4}, "", now))
	script.Want(t, tb.session.Seq(), seq)
	script.Want(t, strings.Contains(tb.view(3).Text, `Seat 2 said privately to Seat 3: "howl"`), true)
	tb.move(3, engine.Move{Action: actionAgainst(target, 1), Say: "growl"})
	for words, readers := range map[string][]int{"howl": {2, 3}, "growl": {2, 3}, "snore": {1}, "psst": {3}} {
		for viewer := range 8 {
			script.Want(t, strings.Contains(tb.transcript(viewer)+tb.view(viewer).Text, `"`+words), slices.Contains(readers, viewer))
		}
	}
	for !tb.session.Status().Ended() {
		tb.all("", nil)
	}
	for _, words := range []string{"howl", "growl", "snore", "psst"} {
		script.Want(t, strings.Contains(tb.transcript(0), words), true)
	}
}

func TestAWolfCanReadAllThatItsMateSaidBeforeItMoves(t *testing.T) {
	tb := deal(t, seven...)
	for range 10 {
		tb.say(3, strings.Repeat("x", 2000))
	}
	script.Want(t, len(tb.view(2).RecentMessages), 10)
	tb.play(1, target, 2) // The transcript has them now, so the snapshot lets them go.
	script.Want(t, []int{len(tb.view(2).RecentMessages), tb.view(2).UnreadMessages, strings.Count(tb.transcript(2), "privately")}, []int{1, 9, 10})
}

func TestTheDeadCannotTalkUntilTheEnd(t *testing.T) {
	tb := deal(t, five...)
	tb.night(map[int]int{1: 2})
	if _, _, err := tb.session.Say(2, engine.Message{Text: "It is seat 1!"}, "", now); err == nil || !strings.Contains(err.Error(), "out of the game") {
		t.Errorf("got %v", err)
	}
	tb.day(map[int]int{3: 1})
	tb.say(2, "Told you.")
}
