// Enough of the rules to show any position of a game. The server is the judge of every move.

/**
 * @typedef {object} Position
 * @property {string[]} cells 81 of X, O and the empty text.
 * @property {string[]} boards 9 of the same, or # for a drawn one.
 * @property {number} forced The board to play in, or ANY_BOARD.
 * @property {number} last The cell of the last move, or -1.
 * @property {"X" | "O"} turn
 */

export const ANY_BOARD = -1;

const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"].map((line) =>
    [...line].map(Number),
);

/** @param {number} cell */
export function boardOf(cell) {
    return Math.floor(cell / 9);
}

/** @param {"X" | "O"} side */
export function otherSide(side) {
    return side === "X" ? "O" : "X";
}

/**
 * The three squares of a line that one side holds, if there is one.
 * @param {string[]} squares
 */
export function lineIn(squares) {
    return LINES.find((line) => /XXX|OOO/.test(line.map((at) => squares[at]).join("")));
}

/**
 * @param {Position} position
 * @param {number} cell
 * @returns {Position}
 */
export function play(position, cell) {
    const cells = [...position.cells];
    const boards = [...position.boards];
    const board = boardOf(cell);

    cells[cell] = position.turn;
    const squares = cells.slice(9 * board, 9 * board + 9);
    boards[board] = lineIn(squares) ? position.turn : squares.includes("") ? "" : "#";
    const forced = boards[cell % 9] ? ANY_BOARD : cell % 9;
    return { cells, boards, forced, last: cell, turn: otherSide(position.turn) };
}

/** @param {number[]} moves */
export function positionAfter(moves) {
    /** @type {Position} */
    const start = {
        cells: Array(81).fill(""),
        boards: Array(9).fill(""),
        forced: ANY_BOARD,
        last: -1,
        turn: "X",
    };
    return moves.reduce(play, start);
}

/**
 * Whether the side on turn may play in a board.
 * @param {Position} position
 * @param {number} board
 */
export function isOpen(position, board) {
    const isAllowed = position.forced === ANY_BOARD || position.forced === board;
    return isAllowed && !position.boards[board] && !lineIn(position.boards);
}

/**
 * @param {Position} position
 * @param {number} cell
 */
export function isLegal(position, cell) {
    return isOpen(position, boardOf(cell)) && !position.cells[cell];
}
