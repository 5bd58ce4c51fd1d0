// Plays Mastermind and Bulls and Cows: always the first code that could be right.
//
// Try it:  pegboard match mastermind --player 'node examples/players/bot.mjs'

import { createInterface } from "node:readline";

/**
 * @param {{pegs: number, alphabet: string, repeats: boolean}} rules
 * @returns {string[]}
 */
function allCodes({ pegs, alphabet, repeats }) {
  let codes = [""];
  for (let peg = 0; peg < pegs; peg++) {
    codes = codes.flatMap((code) =>
      [...alphabet].filter((symbol) => repeats || !code.includes(symbol)).map((s) => code + s),
    );
  }
  return codes;
}

/**
 * Would this secret have given that `score` line?
 * @param {string} secret
 * @param {{code: string, black: number, white: number}} score
 * @returns {boolean}
 */
function fits(secret, { code, black, white }) {
  const inPlace = [...code].filter((symbol, peg) => symbol === secret[peg]).length;
  const unmatched = [...code].reduce((rest, symbol) => rest.replace(symbol, ""), secret);
  return inPlace === black && secret.length - unmatched.length === black + white;
}

/** @type {string[]} */
let possible = [];
for await (const line of createInterface({ input: process.stdin })) {
  const message = JSON.parse(line);
  if (message.type === "new-game") {
    possible = allCodes(message.rules);
  } else if (message.type === "score") {
    possible = possible.filter((code) => fits(code, message));
  }
  if ("id" in message) {
    console.log(JSON.stringify({ type: "guess", code: possible[0], id: message.id }));
  }
}
