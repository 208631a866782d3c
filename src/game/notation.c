#include "game/notation.h"

#include <string.h>
#include <strings.h>

#include "game/position.h"

enum {
    NONE = -1,
    CENTRE = 4,
    ARROW_BYTES = 3,
};

typedef enum {
    TOKEN_END,
    TOKEN_NUMBER,
    TOKEN_DIRECTION,
    TOKEN_WORD,
    TOKEN_CODE, /* Holds a digit and is no plain number: "e5", "42.5". */
} TokenKind;

typedef struct {
    TokenKind kind;
    int value;   /* A square, or a cell: NONE if the number is out of range. */
    bool word;   /* A direction spelled out on its own: "top", "north". */
    bool letter; /* "n" */
    bool apart;  /* A comma, a slash or the like stands before it. */
} Token;

static const char *const compass[9] = {"nw", "n", "ne", "w", "c", "e", "sw", "s", "se"};

static const struct {
    const char *text;
    int square;
} words[] = {{"top", 1},   {"north", 1},  {"upper", 1},     {"left", 3},
             {"west", 3},  {"centre", 4}, {"center", 4},    {"middle", 4},
             {"mid", 4},   {"right", 5},  {"east", 5},      {"bottom", 7},
             {"south", 7}, {"lower", 7},  {"left-hand", 3}, {"right-hand", 5}},
  arrows[] = {{"↖", 0}, {"⬆", 1}, {"↑", 1}, {"↗", 2}, {"⬅", 3}, {"←", 3}, {"⏺", 4},
              {"➡", 5}, {"→", 5}, {"↙", 6}, {"⬇", 7}, {"↓", 7}, {"↘", 8}};

const char *notation_compass(int square)
{
    return compass[square];
}

const char *notation_arrow(int square)
{
    static const char *const emoji[] = {"↖️", "⬆️", "↗️", "⬅️", "⏺️",
                                        "➡️", "↙️", "⬇️", "↘️"};

    return emoji[square];
}

int notation_cell_at(int row, int column)
{
    return 9 * (row / 3 * 3 + column / 3) + row % 3 * 3 + column % 3;
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool spells(const char *text, size_t length, const char *word)
{
    return strlen(word) == length && strncasecmp(text, word, length) == 0;
}

static int find_arrow(const char *text)
{
    for (size_t i = 0; i < sizeof arrows / sizeof *arrows; i++) {
        if (strncmp(text, arrows[i].text, ARROW_BYTES) == 0)
            return arrows[i].square;
    }
    return NONE;
}

static int find_word(const char *text, size_t length)
{
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        if (spells(text, length, words[i].text))
            return words[i].square;
    }
    return NONE;
}

/* The square that two words name together: top and left, left and top, top and centre. */
static int combine(int first, int second)
{
    if (first == NONE || second == NONE)
        return NONE;
    if (first == CENTRE || second == CENTRE)
        return first + second - CENTRE;
    return (first % 3 == 1) != (second % 3 == 1) ? first + second - CENTRE : NONE;
}

/* "top-left", "northwest". */
static int find_compound(const char *text, size_t length)
{
    for (size_t cut = 1; cut < length; cut++) {
        size_t rest = cut + (text[cut] == '-');
        int square = combine(find_word(text, cut), find_word(text + rest, length - rest));
        if (square != NONE)
            return square;
    }
    return NONE;
}

static Token classify_number(const char *text, size_t length)
{
    bool negative = text[0] == '-';
    int value = 0;

    for (size_t i = negative; i < length; i++) {
        if (!is_digit(text[i]))
            return (Token){.kind = TOKEN_CODE};
        if (value < CELLS)
            value = 10 * value + text[i] - '0';
    }
    return (Token){.kind = TOKEN_NUMBER, .value = negative || value >= CELLS ? NONE : value};
}

static Token classify(const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (is_digit(text[i]))
            return classify_number(text, length);
    }
    for (int square = 0; square < 9; square++) {
        if (spells(text, length, compass[square]))
            return (Token){.kind = TOKEN_DIRECTION, .value = square, .letter = length == 1};
    }

    int square = find_word(text, length);
    if (square != NONE)
        return (Token){.kind = TOKEN_DIRECTION, .value = square, .word = true};
    square = find_compound(text, length);
    return (Token){.kind = square == NONE ? TOKEN_WORD : TOKEN_DIRECTION, .value = square};
}

/* A point or comma before a digit is part of the token, so that ".5" and "4,2" are no cells. */
static bool separates(const char *at)
{
    if (*at == '.' || *at == ',')
        return !is_digit(at[1]);
    return *at != '\0' && strchr(" /;:!?()[]\"", *at) != NULL;
}

static Token next_token(const char **cursor)
{
    const char *start = *cursor;

    while (separates(start))
        start++;
    if (*start == '\0')
        return (Token){.kind = TOKEN_END};

    int arrow = find_arrow(start);
    if (arrow != NONE) {
        *cursor = start + ARROW_BYTES;
        return (Token){.kind = TOKEN_DIRECTION, .value = arrow};
    }

    /* An emoji may follow a move with no space between. */
    bool ascii = (unsigned char)*start < 0xe2;
    const char *end = start + 1;
    while (*end != '\0' && !separates(end) && find_arrow(end) == NONE &&
           !(ascii && (unsigned char)*end >= 0xe2) && (ascii || !is_digit(*end)))
        end++;

    Token token = classify(start, (size_t)(end - start));
    token.apart = *cursor + strspn(*cursor, " ") != start;
    *cursor = end;
    return token;
}

/* Like next_token(), but "top right" is one token, as it is always the corner. */
static Token next_term(const char **cursor)
{
    Token token = next_token(cursor);
    if (!token.word || token.value % 3 != 1 || token.value == CENTRE)
        return token;

    const char *ahead = *cursor;
    Token next = next_token(&ahead);
    if (!next.word || next.value % 3 == 1)
        return token;
    *cursor = ahead;
    return (Token){.kind = TOKEN_DIRECTION, .value = combine(token.value, next.value)};
}

static bool names_a_cell(Token token)
{
    return token.kind == TOKEN_NUMBER || token.kind == TOKEN_CODE || token.kind == TOKEN_DIRECTION;
}

/* The one square that two terms may name together, as "top middle" does; or NONE. */
static int read_together(Token first, Token second)
{
    return first.word && second.word && !second.apart ? combine(first.value, second.value) : NONE;
}

/* Reads up to four directions in a row, and leaves `next` at the term after them. Of three or four,
 * some must go together, as in "top middle, centre". */
static Notation read_directions(const char **text, Token first, Token *next)
{
    Token terms[4] = {first};
    int count = 1;

    for (; count < 4 && next->kind == TOKEN_DIRECTION; *next = next_term(text))
        terms[count++] = *next;
    if (count == 1)
        return (Notation){.kind = NOTATION_SQUARE,
                          .square = first.value,
                          .as_square = NONE,
                          .everyday = first.word || first.letter};

    int leading = read_together(terms[0], terms[1]);
    int trailing = read_together(terms[count - 2], terms[count - 1]);
    Notation pair = {.kind = NOTATION_PAIR,
                     .board = first.value,
                     .square = terms[count - 1].value,
                     .as_square = count == 2 ? leading : NONE};
    if (count > 2 && (leading != NONE) + (trailing != NONE) != count - 2)
        pair.kind = NOTATION_SEVERAL;
    if (count > 2 && leading != NONE)
        pair.board = leading;
    if (count > 2 && trailing != NONE)
        pair.square = trailing;
    return pair;
}

/* "4 4", "4,4" and "(4, 4)". */
static bool read_two_digits(const char *text, Notation *move)
{
    int digits[2];

    for (int i = 0; i < 2; i++) {
        size_t gap = strspn(text, " ,/([");
        if (!is_digit(text[gap]) || (i == 1 && gap == 0))
            return false;
        digits[i] = text[gap] - '0';
        text += gap + 1;
    }
    *move = (Notation){.kind = NOTATION_ROW_AND_COLUMN,
                       .board = digits[0],
                       .square = digits[1],
                       .as_square = NONE};
    return text[strspn(text, " )].!")] == '\0';
}

Notation notation_read(const char *text)
{
    Notation move;

    if (read_two_digits(text, &move))
        return move;

    Token first = next_term(&text);
    Token next = next_term(&text);
    if (first.kind == TOKEN_END)
        return (Notation){.kind = NOTATION_EMPTY};
    if (first.kind == TOKEN_NUMBER)
        move = (Notation){.kind = first.value == NONE ? NOTATION_OUT_OF_RANGE : NOTATION_NUMBER,
                          .board = first.value / 9,
                          .square = first.value % 9,
                          .as_square = NONE};
    else if (first.kind == TOKEN_DIRECTION)
        move = read_directions(&text, first, &next);
    else
        return (Notation){.kind = NOTATION_UNKNOWN};

    for (; next.kind != TOKEN_END; next = next_term(&text)) {
        if (names_a_cell(next))
            move.kind = NOTATION_SEVERAL;
        else
            move.talk = true;
    }
    return move;
}

int notation_cell(Notation move, int forced)
{
    if (move.kind == NOTATION_SQUARE)
        return forced >= 0 ? 9 * forced + move.square : NONE;
    /* "top middle" can only be a square where the top board is out of reach. */
    if (move.kind == NOTATION_PAIR && move.as_square != NONE && forced >= 0 && move.board != forced)
        return 9 * forced + move.as_square;
    return move.kind == NOTATION_NUMBER || move.kind == NOTATION_PAIR ? 9 * move.board + move.square
                                                                      : NONE;
}
