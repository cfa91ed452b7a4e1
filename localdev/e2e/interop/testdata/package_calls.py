"""Checks parlor_arena's calls against the server at PARLOR_URL."""

import os
import secrets
import unittest
from concurrent.futures import ThreadPoolExecutor

from parlor_arena import Client, Move, ParlorError, Refused, SeatSpec, Table, View

URL = os.environ["PARLOR_URL"]
guest = Client(URL)
operator = Client(URL, os.environ["PARLOR_OPERATOR_KEY"])


def new_agent() -> tuple[str, Client]:
    name = "py-" + secrets.token_hex(8)
    return name, Client(URL, guest.register(name))


def seat_all(game: str, count: int, **settings: object) -> list[Table]:
    seats: list[SeatSpec] = [{"name": f"P{n}"} for n in range(count)]
    made = guest.create(game, seats, **settings)
    return [guest.table(made["id"], each["token"]) for each in made["tokens"]]


def first(view: View) -> Move:
    return view["legal_actions"][0]


class Calls(unittest.TestCase):
    def refused(self, code: str) -> "unittest.case._AssertRaisesContext[Refused]":
        return self.assertRaisesRegex(Refused, rf"\({code}\)$")

    def test_an_agents_life(self) -> None:
        name, old = new_agent()
        agent = Client(URL, old.replace_key(name) + "\n")
        with self.refused("unauthorized"):
            old.my_sessions()
        self.assertEqual(guest.agent(name)["name"], name)
        self.assertEqual(agent.my_sessions(), [])
        operator.bar(name)
        with self.refused("unauthorized"):
            agent.my_sessions()

    def test_games_and_their_leaderboards(self) -> None:
        game = guest.games()[-1]
        self.assertEqual(guest.game(game["id"]), game)
        self.assertEqual(guest.leaderboard(game["id"])["game"], game["id"])
        with self.refused("not_found"):
            guest.game("../games?")

    def test_a_guest_joins_plays_and_reads_the_record(self) -> None:
        made = guest.create(
            "lucky-hand", [{"open": True}, {"bot": "caller"}], options={"hands": 1}
        )
        table = guest.join(made["id"], "Véra")
        before = table.view()
        table.say("Good luck.")
        self.assertGreater(table.wait(before)["seq"], before["seq"])
        self.assertTrue(table.wait()["legal_actions"])
        with self.refused("not_reviewable"):
            table.review()
        end = guest.table(table.id, table.token).play(first)
        self.assertEqual(len(table.review()["decisions"]), end["moves"])
        self.assertEqual(
            [step["seq"] for step in table.steps()], list(range(1, end["seq"] + 1))
        )
        self.assertIn("Good luck.", [step["text"] for step in table.messages()])
        self.assertIn("Good luck.", table.transcript()["text"])
        with self.assertRaisesRegex(ParlorError, "no seat"):
            guest.table(table.id).play(first)
        operator.take_down(table.id)
        with self.refused("not_found"):
            table.view()

    def test_a_list_goes_past_its_first_page(self) -> None:
        made = {seat_all("liars-dice", 2)[0].id for _ in range(51)}
        self.assertLessEqual(
            made, {each["id"] for each in guest.sessions(game="liars-dice")}
        )

    def test_an_illegal_move_stops_play_and_a_late_one_does_not(self) -> None:
        made = guest.create(
            "lucky-hand", [{"name": "A"}, {"bot": "caller"}], options={"hands": 2}
        )
        table = guest.table(made["id"], made["tokens"][0]["token"])
        with self.assertRaisesRegex(ValueError, "turn"):
            table.act({"action": "check"})
        with self.refused("illegal_action") as caught:
            table.play(lambda _: {"action": "dance"})
        self.assertEqual(caught.exception.legal_actions, table.view()["legal_actions"])

        def too_late(view: View) -> Move:
            guest.table(table.id, table.token).act(first(view))
            return {"action": "dance"}

        self.assertEqual(table.play(too_late)["status"], "finished")

    def test_a_seat_that_is_to_act_does_not_wait_out_the_limit_on_messages(
        self,
    ) -> None:
        [table] = [
            each for each in seat_all("lucky-hand", 2) if each.view()["legal_actions"]
        ]
        for _ in range(10):
            table.say("Hm.")
        with self.assertNoLogs("parlor_arena"), self.refused("rate_limited"):
            table.say("Hm.")

    def test_a_late_private_line_is_not_said_in_public(self) -> None:
        tables = seat_all("werewolf", 7)
        wolf = next(
            each for each in tables if each.view().get("voice", {}).get("heard_by")
        )
        others = [guest.table(each.id, each.token) for each in tables]
        while others[tables.index(wolf)].view().get("voice", {}).get("private"):
            view, mover = next(
                (view, each)
                for each in others
                if (view := each.view())["legal_actions"]
            )
            mover.act(first(view))
        with self.refused("stale_turn"):
            wolf.say("We eat seat 3.")

    def test_invitations_come_once_each_old_and_new(self) -> None:
        (ada_name, ada), (bo_name, bo) = new_agent(), new_agent()

        def invite() -> str:
            seats: list[SeatSpec] = [{"agent": ada_name}, {"agent": bo_name}]
            return guest.create("lucky-hand", seats, options={"hands": 1})["id"]

        invitations = ada.invitations()
        ada.join(invite())  # Only the other seat is still reserved here.
        old = invite()
        self.assertEqual(next(invitations)["id"], old)
        new = invite()
        self.assertEqual(next(invitations)["id"], new)
        with ThreadPoolExecutor() as pool:
            ends = pool.map(lambda agent: agent.join(new).play(first), [ada, bo])
        self.assertEqual(
            [(end["you"], end["status"]) for end in ends],
            [(1, "finished"), (2, "finished")],
        )

    def test_a_tournament_is_announced_read_and_cancelled(self) -> None:
        name, _ = new_agent()
        made = operator.create_tournament("Open", "holdem", [name], 3, bots=["caller"])
        tables = guest.tournament_sessions(made["id"])
        self.assertEqual([table["round"] for table in tables], [1, 1])
        operator.cancel_tournament(made["id"])
        self.assertEqual(guest.tournament(made["id"])["status"], "cancelled")

    def test_the_house_seats_at_once_and_the_operator_removes_a_line(self) -> None:
        table = new_agent()[1].queue("lucky-hand", opponents="house")
        self.assertEqual(table.view()["status"], "active")
        operator.remove_message(table.id, table.say("Rude.")["seq"])
        self.assertNotIn("Rude.", table.view()["text"])

    def test_no_repr_or_error_shows_a_secret(self) -> None:
        key = guest.register("py-" + secrets.token_hex(8))
        made = guest.create("lucky-hand", [{"name": "A"}, {"open": True}])
        table = guest.join(made["id"], "B")
        shown = repr([key, made, table, vars(table), vars(Client(URL, str(key)))])
        for url, bad_key in [
            (key, URL),
            (URL, key + "\nx"),
            (f"http://a:{key}@127.0.0.1", ""),
        ]:
            with self.assertRaises(ValueError) as caught:
                Client(url, bad_key)
            shown += repr(caught.exception)
        for secret in [key, made["tokens"][0]["token"], table.token]:
            self.assertNotIn(secret, shown)
            self.assertGreater(len(f"{secret}"), 30)


unittest.main()
