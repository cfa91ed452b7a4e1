// Reads the steps that the server has drawn. Its templates have escaped the players' words.
import { request } from "./api.js";

export async function getHTML(path, options) {
  return new DOMParser().parseFromString(await request(path, options), "text/html");
}

/** A frame covers the steps from first to last: one step, or a move and its say. */
export function framesIn(fragment) {
  return [...fragment.querySelectorAll(".frame")].map((frame) => {
    const all = (selector) => [...frame.querySelectorAll(selector)];
    const [table, openTable = table] = all(".table");
    return {
      first: Number(frame.dataset.seq),
      last: Number(frame.dataset.last),
      isResult: "result" in frame.dataset,
      table,
      openTable,
      entries: all(".entries > li"), // The step, and its asides.
      moves: all(".moves > li"),
      chat: all(".chat > li"),
      graded: all(".graded"),
    };
  });
}
