"""Plays hands of hold'em again in pokerkit, and reports what it makes of them.

Reads a JSON list of hands on stdin, and writes a list of verdicts. A hand lists
its players from the button's left, which is pokerkit's order.
"""

import json
import sys
import warnings
from fractions import Fraction
from typing import Any

from pokerkit import Automation, Mode, NoLimitTexasHoldem, State

AUTOMATIONS = (
    Automation.BLIND_OR_STRADDLE_POSTING,
    Automation.RUNOUT_COUNT_SELECTION,
    Automation.HOLE_CARDS_SHOWING_OR_MUCKING,
    Automation.HAND_KILLING,
    Automation.CHIPS_PUSHING,
    Automation.CHIPS_PULLING,
)


def split_exactly(amount: int, ways: int) -> tuple[Fraction, int]:
    return Fraction(amount, ways), 0


class Hand:
    def __init__(self, played: dict[str, Any]) -> None:
        self.players = played["players"]
        self.board = played["board"]
        big = played["big_blind"]
        game = NoLimitTexasHoldem(
            AUTOMATIONS,
            True,
            0,
            (played["small_blind"], big),
            big,
            mode=Mode.CASH_GAME,
            divmod=split_exactly,
        )
        self.state: State = game(
            [player["chips"] for player in self.players], len(self.players)
        )
        self.idle_turns = 0

        # pokerkit lets the others call a short big blind for what it paid, and
        # Parlor asks a whole one. So the blind is lent the rest for the first round.
        self.big_blind = 0 if len(self.players) == 2 else 1
        self.lent = big - self.state.bets[self.big_blind]
        self.state.bets[self.big_blind] += self.lent
        for player in self.players:
            self.state.deal_hole(player["cards"])

    def run_to_a_decision(self) -> None:
        state = self.state
        while state.status:
            if state.bet_collection_status:
                state.bets[self.big_blind] -= self.lent
                self.lent = 0
                state.collect_bets()
            elif state.card_burning_status:
                state.burn_card("??")
            elif state.actor_index is None:
                dealt = len(state.board_cards)
                state.deal_board(
                    "".join(self.board[dealt : dealt + state.board_dealing_count])
                )
            elif self.is_idle(state.actor_index):
                self.idle_turns += 1
                state.check_or_call()
            else:
                return

    def is_idle(self, actor: int) -> bool:
        """Whether the actor alone has chips, and has matched all that was bet. Parlor skips such a turn."""
        state, paid = self.state, list(self.state.bets)
        paid[self.big_blind] -= self.lent
        with_chips = [
            i for i in state.player_indices if state.statuses[i] and state.stacks[i]
        ]
        return with_chips == [actor] and paid[actor] == max(paid)

    def turn(self) -> dict[str, Any]:
        state = self.state
        return {
            "seat": self.players[state.actor_index]["seat"],
            "board": len(state.board_cards),
            "call": state.checking_or_calling_amount,
            "min": state.min_completion_betting_or_raising_to_amount or 0,
            "max": state.max_completion_betting_or_raising_to_amount or 0,
        }

    def play(self, move: dict[str, Any]) -> None:
        if move["action"] == "fold":
            self.state.fold()
        elif "amount" in move and self.state.can_complete_bet_or_raise_to(
            move["amount"]
        ):
            self.state.complete_bet_or_raise_to(move["amount"])
        else:
            # A raise that pokerkit refuses is a call, which comes to the same if nobody can match it.
            self.state.check_or_call()


def judge(played: dict[str, Any]) -> dict[str, Any]:
    hand, turns = Hand(played), []
    hand.run_to_a_decision()
    for move in played["moves"]:
        if not hand.state.status:
            break
        turns.append(hand.turn())
        hand.play(move)
        hand.run_to_a_decision()
    stacks = [float(stack) for stack in hand.state.stacks]
    return {
        "turns": turns,
        "over": not hand.state.status,
        "stacks": stacks,
        "idle_turns": hand.idle_turns,
    }


warnings.filterwarnings("ignore", "There is no reason for this player to fold")
json.dump([judge(played) for played in json.load(sys.stdin)], sys.stdout)
