// The nine boards: as a picture, and as buttons for the pointer, the keyboard and screen readers.
import { fill, html, mark, setAttributes, svg } from "./dom.js";
import { ANY_BOARD, boardOf, isLegal, isOpen, lineIn, play, positionAfter } from "./rules.js";
import { cellWords, say, squareName } from "./words.js";

/** @typedef {import("./rules.js").Position} Position */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * Changes the mark only if need be, so that only a new one is animated.
 * @param {Element} element
 * @param {string} side X, O, or anything else for none.
 */
function setMark(element, side) {
    if ((element.getAttribute("data-mark") ?? "") === side) return;
    setAttributes(element, { "data-mark": side || null });
    fill(element, (side === "X" || side === "O") && mark(side));
}

/**
 * The cell so many rows and columns away on the 9x9 grid, or the nearest to that.
 * @param {number} cell
 * @param {[number, number]} step
 */
function neighbour(cell, [down, right]) {
    const [board, square] = [boardOf(cell), cell % 9];
    const within = (/** @type {number} */ at) => Math.min(8, Math.max(0, at));
    const row = within(3 * Math.floor(board / 3) + Math.floor(square / 3) + down);
    const column = within(3 * (board % 3) + (square % 3) + right);
    return 27 * Math.floor(row / 3) + 9 * Math.floor(column / 3) + 3 * (row % 3) + (column % 3);
}

export class BoardPicture {
    position = positionAfter([]);

    /** @param {"span" | "button"} cellTag */
    constructor(cellTag = "span") {
        /** @type {HTMLElement[]} */
        this.cells = Array.from({ length: 81 }, (_, cell) =>
            html(cellTag, { class: "cell", "data-cell": cell }),
        );
        this.winners = Array.from({ length: 9 }, () => html("span", { class: "winner" }));
        this.boards = this.winners.map((winner, at) =>
            html("div", { class: "small" }, ...this.cells.slice(9 * at, 9 * at + 9), winner),
        );
        this.line = svg("svg", { class: "line", viewBox: "0 0 6 6", "aria-hidden": "true" });
        this.element = html("div", { class: "board" }, ...this.boards, this.line);
    }

    /**
     * @param {Position} position
     * @param {boolean} goesOn Whether anyone is to move in it.
     */
    draw(position, goesOn) {
        this.position = position;
        this.element.dataset.turn = position.turn;
        this.cells.forEach((element, cell) => {
            setMark(element, position.cells[cell]);
            element.classList.toggle("last", cell === position.last);
        });
        this.boards.forEach((element, board) => {
            setMark(this.winners[board], position.boards[board]);
            setAttributes(element, { "data-won": position.boards[board] || null });
            element.classList.toggle("lit", goesOn && isOpen(position, board));
        });
        this.#drawLine(position);
    }

    /** @param {Position} position */
    #drawLine(position) {
        const line = lineIn(position.boards) ?? [];
        const path = line.map((board) => `${2 * (board % 3) + 1} ${2 * Math.floor(board / 3) + 1}`);
        const d = line.length ? `M${path[0]}L${path[2]}` : undefined;

        if (this.line.firstElementChild?.getAttribute("d") === d) return;
        fill(this.line, !!d && svg("path", { d, pathLength: 1, class: position.boards[line[0]] }));
    }
}

export class Board extends BoardPicture {
    /** Whether a first tap only chooses a cell, and a second plays it. */
    confirms = false;
    #mayMove = false;
    #chosen = -1;
    #focused = 40;

    /** @param {(cell: number) => void} onMove */
    constructor(onMove) {
        super("button");
        this.onMove = onMove;
        setAttributes(this.element, { role: "group", "aria-label": say("BOARD") });
        this.cells.forEach((element, cell) => {
            element.addEventListener("click", () => this.#tap(cell));
            element.addEventListener("pointerenter", () => this.#preview(cell));
            element.addEventListener("pointerleave", () => this.#preview(this.#chosen));
            element.addEventListener("blur", () => this.#preview(this.#chosen));
            element.addEventListener("focus", () => {
                this.#setTabStop(cell);
                this.#preview(cell);
            });
            element.addEventListener("keydown", (event) => this.#steer(cell, event));
        });
    }

    /**
     * @param {Position} position
     * @param {{goesOn: boolean, mayMove: boolean, better: number, played: number}} how `better` is
     *     the cell that a hint or a review names, and `played` a review's mistake. Each may be -1.
     */
    show(position, { goesOn, mayMove, better, played }) {
        const isNew = position.cells.join() !== this.position.cells.join();
        const comesOnTurn = mayMove && (isNew || !this.#mayMove);

        this.draw(position, goesOn);
        this.#mayMove = mayMove;
        this.boards.forEach((element, board) =>
            setAttributes(element, { role: "group", "aria-label": this.#describeBoard(board) }),
        );
        this.cells.forEach((element, cell) => {
            element.classList.toggle("legal", this.#isPlayable(cell));
            element.classList.toggle("better", cell === better);
            element.classList.toggle("mistaken", cell === played);
            setAttributes(element, {
                "aria-label": this.#describeCell(cell),
                "aria-disabled": String(!this.#isPlayable(cell)),
                tabindex: cell === this.#focused ? 0 : -1,
            });
        });
        if (isNew || !mayMove) this.#choose(-1);
        if (comesOnTurn) this.#goToFreeCell();
    }

    /**
     * Shows that a tap is on its way. It gets no mark until the server has stored it.
     * @param {number} cell Or -1.
     */
    showPending(cell) {
        this.cells.forEach((element, at) => element.classList.toggle("pending", at === cell));
    }

    /** @param {number} cell */
    #isPlayable(cell) {
        return this.#mayMove && cell >= 0 && isLegal(this.position, cell);
    }

    /** @param {number} board */
    #describeBoard(board) {
        const values = { board: squareName(board), side: this.position.boards[board] };
        if (values.side === "#") return say("BOARD_DRAWN", values);
        return values.side ? say("BOARD_WON", values) : say("BOARD_OPEN", values);
    }

    /** @param {number} cell */
    #describeCell(cell) {
        const values = { ...cellWords(cell), side: this.position.cells[cell] };
        if (values.side) return say("CELL_TAKEN", values);
        if (!this.#isPlayable(cell)) return say("CELL_EMPTY", values);
        const isFree = play(this.position, cell).forced === ANY_BOARD;
        return isFree ? say("CELL_FREES", values) : say("CELL_SENDS", values);
    }

    /** @param {number} cell */
    #tap(cell) {
        const isConfirmed = !this.confirms || cell === this.#chosen;

        this.#choose(this.#isPlayable(cell) && !isConfirmed ? cell : -1);
        if (this.#isPlayable(cell) && isConfirmed) this.onMove(cell);
    }

    /** @param {number} cell Or -1. */
    #choose(cell) {
        this.#chosen = cell;
        this.cells.forEach((element, at) => element.classList.toggle("chosen", at === cell));
        this.#preview(cell);
    }

    /**
     * Outlines the boards in which the opponent would have to play.
     * @param {number} cell Or -1.
     */
    #preview(cell) {
        const after = this.#isPlayable(cell) ? play(this.position, cell) : null;
        this.boards.forEach((element, board) =>
            element.classList.toggle("target", after !== null && isOpen(after, board)),
        );
    }

    /** @param {number} cell */
    #setTabStop(cell) {
        this.cells[this.#focused].tabIndex = -1;
        this.cells[cell].tabIndex = 0;
        this.#focused = cell;
    }

    /** Saves someone at a keyboard the way to the board that they were sent to. */
    #goToFreeCell() {
        const hasFocus = this.cells[this.#focused].matches(":focus-visible");
        const free = [this.#focused, 9 * this.position.forced + 4, ...this.cells.keys()];
        const cell = free.find((at) => this.#isPlayable(at)) ?? this.#focused;

        this.#setTabStop(cell);
        if (hasFocus) this.cells[cell].focus();
    }

    /**
     * @param {number} cell
     * @param {KeyboardEvent} event
     */
    #steer(cell, event) {
        if (!(event.key in ARROWS) || event.altKey || event.ctrlKey || event.metaKey) return;
        event.preventDefault();
        this.cells[neighbour(cell, ARROWS[event.key])].focus();
    }
}
