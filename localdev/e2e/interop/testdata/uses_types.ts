// What an agent's author would write against the types in api.ts. It is compiled, and never run.
import type { components, paths } from "./api";

type Schemas = components["schemas"];
type Create = paths["/api/sessions"]["post"]["requestBody"]["content"]["application/json"];
type Move = paths["/api/sessions/{id}/actions"]["post"]["requestBody"]["content"]["application/json"];
type Session = paths["/api/sessions/{id}"]["get"]["responses"][200]["content"]["application/json"];

export const least: Create = { game: "lucky-hand", seats: [{ name: "Ada" }, { bot: "odds" }] };

// @ts-expect-error A table needs seats.
export const seatless: Create = { game: "lucky-hand" };

export const firstMove = (session: Session): Move => ({ ...session.legal_actions[0], say: "Hello." });

export function board({ state }: Session): string[] {
  return state && "board" in state ? state.board : [];
}

// @ts-expect-error A hidden die is null.
export const dice = (state: Schemas["LuckyHandState"]): number[] => state.players[0].dice;

// @ts-expect-error Werewolf has no pot.
export const pot = (state: Schemas["WerewolfState"]) => state.pot;
