// A game in words, for its page and for the lobby.
import { ANY_BOARD, boardOf, otherSide, positionAfter } from "./rules.js";
import { cellWords, levelName, say, squareName } from "./words.js";

/** @typedef {import("./api.js").Game} Game */
/** @typedef {import("./api.js").Side} Side */

/**
 * @param {Game} game
 * @param {Side} side
 */
export function nameOf(game, side) {
    if (game.seats[side].forgotten) return say("FORMER_PLAYER");
    if (game.seats[side].kind === "room") return say("EVERYONE");
    if (game.seats[side].kind === "empty") return say("EMPTY_SEAT");
    return side === "X" ? game.x : game.o;
}

/** @param {Game} game */
export function pairingOf(game) {
    return say("PAIRING", { name: nameOf(game, "X"), other: nameOf(game, "O") });
}

/**
 * "#7 · 5+3 · rated"
 * @param {Game} game
 */
export function termsOf(game) {
    const stakes = game.rated ? say("RATED") : say("CASUAL");
    const exercise = game.lesson ? say("FIRST_LESSON") : say("PUZZLE");
    const kind = game.puzzle ? exercise : game.level ? levelName(game.level) : stakes;
    return [`#${game.game}`, game.clock, kind].filter(Boolean).join(" · ");
}

/** @param {Game} game */
export function isYourMove(game) {
    return game.status === "running" && game.turn === game.you;
}

/** @param {Game} game */
function resultOf(game) {
    if (game.result === null) return say("NO_RESULT");
    if (game.result === "draw") return game.ending === "agreed" ? say("AGREED") : say("DRAWN");

    const values = { name: nameOf(game, game.result), other: nameOf(game, otherSide(game.result)) };
    const who = game.result === game.you ? say("YOU_WON") : say("WON", values);
    /** @type {Record<string, string>} */
    const how = {
        played: say("BY_A_ROW"),
        resigned: say("BY_RESIGNATION", values),
        time: say("BY_TIME", values),
        claimed: say("BY_CLAIM", values),
        forfeit: say("BY_FORFEIT", values),
    };
    return `${who} ${how[game.ending ?? "played"]}`;
}

/** @param {NonNullable<Game["lesson"]>} lesson */
function taskOf({ step, board }) {
    const values = { board: squareName(board) };
    const tasks = [
        say("LESSON_TAKE", values),
        say("LESSON_SEND", values),
        say("LESSON_FREE_MOVE", values),
        say("LESSON_BLOCK", values),
        say("LESSON_KEEP_SAFE", values),
        say("LESSON_WIN", values),
    ];
    return `${say("LESSON", { count: step + 1, total: tasks.length })} ${tasks[step]}`;
}

/**
 * Who is to move, or how it ended.
 * @param {Game} game
 */
export function statusOf(game) {
    if (game.status === "challenge" && game.offer) {
        const name = nameOf(game, game.offer.by);
        if (game.you === game.offer.by) return say("CHALLENGE_WAITS");
        return game.you || game.byLink ? say("CHALLENGES_YOU", { name }) : say("NOT_BEGUN");
    }
    if (game.status === "over" || game.turn === null) return resultOf(game);
    if (game.lesson && game.you) return taskOf(game.lesson);
    if (game.vote) return say("ROOM_VOTES", { count: game.vote.votes });
    if (!isYourMove(game)) return say("TO_MOVE", { name: nameOf(game, game.turn) });

    const { forced } = positionAfter(game.moves);
    if (forced === ANY_BOARD) return say("YOUR_MOVE_FREE");
    return say("YOUR_MOVE_FORCED", { board: squareName(forced) });
}

/**
 * The last of so many moves.
 * @param {Game} game
 * @param {number} plies
 */
export function moveOf(game, plies) {
    if (plies === 0) return say("START");

    const cell = game.moves[plies - 1];
    const side = plies % 2 === 1 ? "X" : "O";
    const takes = positionAfter(game.moves.slice(0, plies)).boards[boardOf(cell)] === side;
    const values = { ...cellWords(cell), side, move: plies };
    return takes ? say("TOOK_BOARD", values) : say("PLAYED", values);
}
