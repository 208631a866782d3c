// Talking to the server. docs/interfaces.md describes what it sends.
import { toast } from "./dom.js";
import { say } from "./words.js";

/** @typedef {"X" | "O"} Side */
/**
 * @typedef {object} Seat
 * @property {"person" | "bot" | "room" | "empty"} kind
 * @property {boolean} [forgotten]
 * @property {number} [rating]
 * @property {boolean} [unsure]
 * @property {number} [gain]
 * @property {number} [left]
 */
/**
 * @typedef {object} Game
 * @property {"boardUpdate"} type
 * @property {number} game
 * @property {string} x
 * @property {string} o
 * @property {number[]} moves
 * @property {Side | null} turn
 * @property {Side | "draw" | null} result
 * @property {"challenge" | "running" | "over"} status
 * @property {string | null} ending
 * @property {number} step
 * @property {Record<Side, Seat>} seats
 * @property {string | null} level
 * @property {boolean} puzzle
 * @property {boolean} rated
 * @property {boolean} toss
 * @property {string | null} clock
 * @property {boolean} ticking
 * @property {boolean} byLink
 * @property {{kind: "game" | "draw" | "takeback", by: Side, question: number} | null} offer
 * @property {number | null} tournament
 * @property {{votes: number, window: number} | null} vote
 * @property {{step: number, board: number} | null} lesson
 * @property {number | null} origin
 * @property {number} start
 * @property {number | null} [hint]
 * @property {Side} [you]
 * @property {string | null} [key]
 * @property {{game: number, begun: boolean, yours: boolean} | null} [rematch]
 * @property {boolean} [mayClaim]
 */
/** @typedef {{type: "talk", id: number, name: string, side: Side | null, text: string, earlier: boolean}} Talk */
/** @typedef {{type: "message", text: string, calls: boolean, state?: object}} Message */
/** @typedef {{move: number, better: number, reason: string}} Mistake */
/** @typedef {{chances: number[], mistakes: Mistake[]}} Review */
/**
 * @typedef {object} Lobby
 * @property {{name: string, guest: boolean} | null} you
 * @property {boolean} guests
 * @property {string[]} levels
 * @property {string} level
 * @property {Game[]} open
 * @property {Game[]} finished
 * @property {Game[]} live
 * @property {Outline[]} tournaments
 * @property {(Terms & {name: string, command: string})[]} waiting
 * @property {Terms | null} seek
 * @property {boolean} notify
 */
/** @typedef {{clock: string | null, rated: boolean}} Terms */
/**
 * @typedef {object} Outline Of a tournament.
 * @property {number} tournament
 * @property {"open" | "running" | "over"} status
 * @property {boolean} cancelled
 * @property {string} clock
 * @property {boolean} live
 * @property {boolean} rated
 * @property {number} size
 * @property {number} round
 * @property {number} rounds
 */
/**
 * @typedef {object} Pairing
 * @property {number} round
 * @property {number} x
 * @property {number} o
 * @property {"waiting" | "running" | "played" | "forfeited" | "void"} state
 * @property {Side | "draw" | null} result
 * @property {number | null} game
 */
/**
 * @typedef {object} Details
 * @property {{name: string, left: boolean, won: boolean}[]} entrants
 * @property {{entrant: number, rank: number, points: number, tiebreak: number}[]} table
 * @property {Pairing[]} pairings
 * @property {Game[]} boards
 * @property {string | null} key
 * @property {number | null} you
 * @property {boolean} mayJoin
 * @property {boolean} mayDirect
 */
/** @typedef {Outline & Details} Tournament */

/** Where the site begins, with a slash at the end. */
export const ROOT = new URL("..", import.meta.url).pathname;

const ANSWER_MS = 15000;
// The server sends something every ten seconds.
const SILENCE_MS = 25000;
const RETRY_FIRST_MS = 300;
const RETRY_MOST_MS = 3000;

/** A game's key goes in a header, which no proxy logs. */
function keyHeader() {
    return { "X-Game-Key": location.hash.replace(/[^\w-]/g, "") };
}

/** @param {number} game */
export function pageOf(game) {
    return `${ROOT}games/${game}`;
}

/** @param {number} tournament */
export function pageOfTournament(tournament) {
    return `${ROOT}tournaments/${tournament}`;
}

/**
 * Never throws: a status of 0 means that no answer came.
 * @param {string} path Below api/.
 * @param {object} [body] Makes it a POST.
 * @returns {Promise<{status: number, data: any}>}
 */
export async function ask(path, body) {
    try {
        const response = await fetch(`${ROOT}api/${path}`, {
            method: body ? "POST" : "GET",
            headers: { "Content-Type": "application/json", ...keyHeader() },
            body: JSON.stringify(body),
            signal: AbortSignal.timeout(ANSWER_MS),
        });
        return { status: response.status, data: await response.json() };
    } catch {
        return { status: 0, data: { error: say("NO_ANSWER") } };
    }
}

/**
 * Sends a command, and shows why if it is refused.
 * @param {string} text
 * @param {{game?: number, step?: number, question?: number}} meantFor
 * @param {(text: string) => void} tell Shows a refusal.
 * @returns {Promise<{ok: boolean, created?: number, messages?: Message[]}>}
 */
export async function command(text, meantFor = {}, tell = toast) {
    const { data } = await ask("command", { text, ...meantFor });
    if (!data.ok) tell(data.error ?? data.messages[0]?.text ?? say("REFUSED"));
    return data;
}

/**
 * Sends a command that makes a game, and goes to that.
 * @param {string} text
 */
export async function startGame(text) {
    const { created } = await command(text);
    if (created) location.assign(pageOf(created));
}

/** The events of one game, over as many connections as it takes. */
export class Feed {
    /** @type {AbortController | null} */
    #connection = null;
    #timer = 0;
    #wait = RETRY_FIRST_MS;

    /**
     * @param {string} game
     * @param {(event: Game | Talk | Message) => void} onEvent
     * @param {(why: "lost" | "missing") => void} onEnd
     */
    constructor(game, onEvent, onEnd) {
        this.game = game;
        this.onEvent = onEvent;
        this.onEnd = onEnd;
    }

    stop() {
        clearTimeout(this.#timer);
        this.#connection?.abort();
        this.#connection = null;
    }

    async start() {
        this.stop();
        const connection = (this.#connection = new AbortController());
        const status = await this.#read(connection).catch(() => 0);
        if (connection !== this.#connection) return;
        this.stop();
        this.onEnd(status === 404 ? "missing" : "lost");
        if (status === 404) return;
        this.#timer = setTimeout(() => this.start(), this.#wait * (1 + Math.random() / 2));
        this.#wait = Math.min(2 * this.#wait, RETRY_MOST_MS);
    }

    /**
     * EventSource can send no header, and hides both the status and the heartbeats.
     * @param {AbortController} connection
     * @returns {Promise<number>} The status, once the stream has ended.
     */
    async #read(connection) {
        this.#expect(connection);
        const response = await fetch(`${ROOT}api/games/${this.game}/events`, {
            headers: keyHeader(),
            signal: connection.signal,
        });
        if (!response.ok || !response.body) return response.status;

        const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
        let rest = "";
        for (let part = await reader.read(); !part.done; part = await reader.read()) {
            const lines = (rest + part.value).split("\n");
            rest = lines.pop() ?? "";
            this.#expect(connection);
            this.#wait = RETRY_FIRST_MS;
            for (const line of lines) {
                if (line.startsWith("data: ")) this.onEvent(JSON.parse(line.slice(6)));
            }
        }
        return response.status;
    }

    /** @param {AbortController} connection */
    #expect(connection) {
        clearTimeout(this.#timer);
        this.#timer = setTimeout(() => connection.abort(), SILENCE_MS);
    }
}
