#include "ai/protocol.h"

#include <inttypes.h>

#include "ai/engine/net.h"
#include "ai/player.h"

#define SPACES " \t\r\n"

enum {
    LINE_BYTES_MAX = 1024,
    MILLISECONDS_MAX = 24 * 60 * 60 * 1000,
};

typedef struct {
    FILE *out;
    Mind *mind;
    const AiPlayer *player;
    AiTask task;
    uint64_t dice;
    bool lost;  /* The last position was refused, and a move for the one before would mislead. */
    char *rest; /* Of the line. */
} Session;

static char *next_word(Session *session)
{
    return strtok_r(NULL, SPACES, &session->rest);
}

static bool read_number(const char *word, int most, int *number)
{
    gint64 value = 0;
    bool fits = word != NULL && g_ascii_string_to_signed(word, 10, 0, most, &value, NULL);

    *number = (int)value;
    return fits;
}

static bool read_argument(Session *session, const char *what, int most, int *number)
{
    if (!read_number(next_word(session), most, number) || next_word(session) != NULL)
        fprintf(session->out, "error give %s, from 0 to %d\n", what, most);
    else if (session->lost)
        fputs("error the last position was refused; give another\n", session->out);
    else
        return true;
    return false;
}

static void set_position(Session *session)
{
    static const char *const faults[] = {
        [MOVE_GAME_OVER] = "comes after the end of the game",
        [MOVE_NO_SUCH_CELL] = "is not a number from 0 to 80",
        [MOVE_WRONG_BOARD] = "is not in the forced board",
        [MOVE_BOARD_CLOSED] = "is in a closed board",
        [MOVE_CELL_TAKEN] = "is a cell that is taken",
    };
    Position *position = &session->task.position;
    const char *word;

    *position = position_start();
    session->lost = false;
    for (int ply = 1; (word = next_word(session)) != NULL; ply++) {
        int cell;
        MoveCheck check = read_number(word, CELLS - 1, &cell) ? position_check(position, cell)
                                                              : MOVE_NO_SUCH_CELL;
        if (check != MOVE_LEGAL) {
            fprintf(session->out, "error move %d %s\n", ply, faults[check]);
            session->lost = true;
            return;
        }
        position_play(position, cell);
    }
}

static void set_level(Session *session)
{
    const AiPlayer *player = ai_player_find(next_word(session));

    if (player == NULL || next_word(session) != NULL)
        fputs("error give a level: " AI_LEVEL_NAMES "\n", session->out);
    else
        session->player = player;
}

static int think_aloud(const Session *session)
{
    const AiTask *task = &session->task;
    Opinion opinion = mind_think(session->mind, &task->position, task->milliseconds, NULL);

    fprintf(session->out, "info depth %d nodes %" PRId64 " chance %.3f%s\n", opinion.depth,
            mind_nodes(session->mind), score_chance(opinion.score),
            opinion.solved ? " solved" : "");
    return opinion.cell;
}

static void go(Session *session)
{
    AiTask *task = &session->task;

    if (!read_argument(session, "milliseconds", MILLISECONDS_MAX, &task->milliseconds))
        return;
    if (task->position.outcome != OUTCOME_OPEN) {
        fputs("error the game is over\n", session->out);
        return;
    }
    task->seed = ai_roll(&session->dice);
    int cell = session->player == &ai_expert ? think_aloud(session)
                                             : session->player->choose(session->mind, task, NULL);
    fprintf(session->out, "bestmove %d\n", cell);
}

static void perft(Session *session)
{
    int depth;

    if (read_argument(session, "a depth", CELLS, &depth))
        fprintf(session->out, "nodes %" PRIu64 "\n",
                position_perft(&session->task.position, depth));
}

/* False for `quit`. */
static bool obey(Session *session, char *line)
{
    static const struct {
        const char *name;
        void (*run)(Session *session);
    } commands[] = {{"position", set_position}, {"level", set_level}, {"go", go}, {"perft", perft}};
    const char *word = strtok_r(line, SPACES, &session->rest);

    if (word == NULL || strcmp(word, "quit") == 0)
        return word == NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (strcmp(word, commands[i].name) == 0) {
            commands[i].run(session);
            return true;
        }
    }
    fputs("error the commands are position, level, go, perft and quit\n", session->out);
    return true;
}

/* Reads to the end of the line and returns its length, however little fits; -1 at the very end. */
static int64_t read_line(FILE *in, char line[LINE_BYTES_MAX + 1])
{
    int64_t length = 0;
    int byte;

    for (; (byte = getc(in)) != EOF && byte != '\n'; length++) {
        if (length < LINE_BYTES_MAX)
            line[length] = (char)(byte != '\0' ? byte : '?');
    }
    line[MIN(length, LINE_BYTES_MAX)] = '\0';
    return byte == EOF && length == 0 ? -1 : length;
}

void ai_protocol_serve(FILE *in, FILE *out, uint64_t seed)
{
    Net *net = net_new(&weights_trained);
    Session session = {.out = out,
                       .mind = mind_new(net),
                       .player = &ai_expert,
                       .task.position = position_start(),
                       .dice = seed};
    char line[LINE_BYTES_MAX + 1];

    for (int64_t length; fflush(out) == 0 && (length = read_line(in, line)) >= 0;) {
        if (length > LINE_BYTES_MAX) {
            fprintf(out, "error a line may have at most %d bytes\n", LINE_BYTES_MAX);
            session.lost = true;
        } else if (!obey(&session, line)) {
            break;
        }
    }
    mind_free(session.mind);
    net_free(net);
}
