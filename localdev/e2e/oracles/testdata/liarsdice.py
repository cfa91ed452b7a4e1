"""Plays rounds of Liar's Dice in OpenSpiel, and reports what it makes of them.

Reads a JSON list of rounds on stdin, and writes a list of verdicts.

OpenSpiel's highest face is always wild, and can be bid. A wild 1 of ours is its
6, and our other faces are each one lower. With no wild face we use a die of
seven sides that never shows a 7. Bids on its wild face are left out.
"""

import json
import sys
from typing import Any

import pyspiel


def judge(played: dict[str, Any]) -> dict[str, Any]:
    ours = [2, 3, 4, 5, 6, 1] if played["wild_ones"] else [1, 2, 3, 4, 5, 6, 7]
    dice = played["dice"]
    game = pyspiel.load_game(
        "liars_dice", {"numdice": len(dice) // 2, "dice_sides": len(ours)}
    )
    state = game.new_initial_state()
    for value in dice:
        state.apply_action(ours.index(value))

    turns = []
    for move in played["moves"]:
        legal = {}
        for action in state.legal_actions():
            name = state.action_to_string(action)
            if name == "Liar":
                legal["challenge"] = action
                continue
            count, face = map(int, name.split("-"))
            if face != len(ours):
                legal[f"{count}x{ours[face - 1]}"] = action
        turns.append({"player": state.current_player(), "legal": sorted(legal)})
        if move not in legal:
            break
        state.apply_action(legal[move])
    return {
        "turns": turns,
        "loser": state.returns().index(-1) if state.is_terminal() else -1,
    }


json.dump([judge(played) for played in json.load(sys.stdin)], sys.stdout)
