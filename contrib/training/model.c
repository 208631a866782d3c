#include "model.h"

#include <cblas.h>
#include <math.h>

/* The patterns that a batch uses in one role, so that each is multiplied out once. */
typedef struct {
    int count;
    int member[PATTERNS];
    int index[PATTERNS]; /* Of a member, plus one; else 0. */
} Set;

/* A board's place, or being forced: a matrix that turns meanings into rows of the views. */
typedef struct {
    Set patterns;
    float meanings[PATTERNS * NET_MEANINGS];
    float rows[PATTERNS * NET_VIEWS]; /* On the way back, their gradient. */
} Role;

struct Model {
    const Patterns *patterns;
    float all_features[PATTERNS][NET_FEATURES];

    Set used;
    float features[PATTERNS * NET_FEATURES];
    float senses[PATTERNS * NET_SENSES], senses_back[PATTERNS * NET_SENSES];
    float meanings[PATTERNS * NET_MEANINGS], meanings_back[PATTERNS * NET_MEANINGS];
    Role roles[BOARDS + 1];

    uint8_t line_states[BATCH][2][NET_LINES];
    float views[BATCH * NET_VIEWS], views_back[BATCH * NET_VIEWS];
    float squares[BATCH * NET_VIEWS];
    float first[BATCH * NET_FIRST], first_back[BATCH * NET_FIRST];
    float second[BATCH * NET_SECOND], second_back[BATCH * NET_SECOND];
    float logits[BATCH]; /* On the way back, their gradient. */
};

enum {
    FORCED_ROLE = BOARDS
};

typedef struct {
    int rows, inputs, outputs;
} Shape;

Model *model_new(const Patterns *patterns)
{
    Model *model = g_new0(Model, 1);

    model->patterns = patterns;
    for (int number = 0; number < PATTERNS; number++) {
        uint8_t features[NET_FEATURES];
        weights_features(patterns, number, features);
        for (int i = 0; i < NET_FEATURES; i++)
            model->all_features[number][i] = features[i];
    }
    return model;
}

static void set_add(Set *set, int number)
{
    if (set->index[number] == 0) {
        set->member[set->count++] = number;
        set->index[number] = set->count;
    }
}

static void set_clear(Set *set)
{
    while (set->count > 0)
        set->index[set->member[--set->count]] = 0;
}

static float *row_at(float *matrix, int row, int width)
{
    return matrix + (ptrdiff_t)row * width;
}

static inline void add(float *restrict sum, const float *restrict row, int width)
{
    for (int i = 0; i < width; i++)
        sum[i] += row[i];
}

static void multiply(Shape shape, const float *in, const void *matrix, float *out)
{
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, shape.rows, shape.outputs, shape.inputs,
                1, in, shape.inputs, matrix, shape.outputs, 0, out, shape.outputs);
}

/* `in_back` may be `in`, or NULL. */
static void multiply_back(Shape shape, const float *in, const void *matrix, const float *out_back,
                          void *matrix_back, float *in_back)
{
    cblas_sgemm(CblasRowMajor, CblasTrans, CblasNoTrans, shape.inputs, shape.outputs, shape.rows, 1,
                in, shape.inputs, out_back, shape.outputs, 0, matrix_back, shape.outputs);
    if (in_back != NULL)
        cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, shape.rows, shape.inputs,
                    shape.outputs, 1, out_back, shape.outputs, matrix, shape.outputs, 0, in_back,
                    shape.inputs);
}

static void activate(float *restrict out, int rows, int width, const float *restrict bias)
{
    for (int row = 0; row < rows; row++, out += width) {
        for (int i = 0; i < width; i++)
            out[i] = fminf(fmaxf(out[i] + bias[i], 0), NET_CEILING);
    }
}

static void activate_back(const float *restrict out, int rows, int width, float *restrict out_back,
                          float *restrict bias_back)
{
    for (int row = 0; row < rows; row++, out += width, out_back += width) {
        for (int i = 0; i < width; i++) {
            out_back[i] *= (float)((out[i] > 0) & (out[i] < NET_CEILING));
            bias_back[i] += out_back[i];
        }
    }
}

static int role_width(int role)
{
    return role == FORCED_ROLE ? NET_VIEWS : NET_VIEW;
}

static float *role_row(Model *model, int role, int number)
{
    return row_at(model->roles[role].rows, model->roles[role].patterns.index[number] - 1,
                  role_width(role));
}

static void gather_patterns(Model *model, const Sample *batch)
{
    set_clear(&model->used);
    for (int role = 0; role <= FORCED_ROLE; role++)
        set_clear(&model->roles[role].patterns);
    for (int i = 0; i < BATCH; i++) {
        Node node = {0};
        for (int board = 0; board < BOARDS; board++) {
            node_set_board(model->patterns, &node, board, batch[i].pattern[board]);
            for (int side = SIDE_X; side <= SIDE_O; side++) {
                int number = model->patterns->all[batch[i].pattern[board]].view[side];
                set_add(&model->used, number);
                set_add(&model->roles[board].patterns, number);
            }
        }
        if (batch[i].forced != NODE_FREE_MOVE)
            set_add(&model->roles[FORCED_ROLE].patterns, batch[i].pattern[batch[i].forced]);
        for (int line = 0; line < NET_LINES; line++) {
            for (int side = SIDE_X; side <= SIDE_O; side++)
                model->line_states[i][side][line] = (uint8_t)weights_line_state(&node, side, line);
        }
    }
}

static void find_rows(Model *model, const RealLayers *layers)
{
    int used = model->used.count;

    for (int i = 0; i < used; i++)
        memcpy(row_at(model->features, i, NET_FEATURES), model->all_features[model->used.member[i]],
               sizeof *model->all_features);
    multiply((Shape){used, NET_FEATURES, NET_SENSES}, model->features, layers->sense,
             model->senses);
    activate(model->senses, used, NET_SENSES, layers->sense_bias);
    multiply((Shape){used, NET_SENSES, NET_MEANINGS}, model->senses, layers->meaning,
             model->meanings);
    activate(model->meanings, used, NET_MEANINGS, layers->meaning_bias);

    for (int r = 0; r <= FORCED_ROLE; r++) {
        Role *role = &model->roles[r];
        for (int i = 0; i < role->patterns.count; i++) {
            int at = model->used.index[role->patterns.member[i]] - 1;
            memcpy(row_at(role->meanings, i, NET_MEANINGS),
                   row_at(model->meanings, at, NET_MEANINGS), sizeof(float[NET_MEANINGS]));
        }
        multiply((Shape){role->patterns.count, NET_MEANINGS, role_width(r)}, role->meanings,
                 r == FORCED_ROLE ? (const void *)layers->forced : layers->place[r], role->rows);
    }
}

static void find_rows_back(Model *model, const RealLayers *layers, RealLayers *gradient)
{
    int used = model->used.count;

    memset(model->meanings_back, 0, sizeof model->meanings_back);
    for (int r = 0; r <= FORCED_ROLE; r++) {
        Role *role = &model->roles[r];
        multiply_back((Shape){role->patterns.count, NET_MEANINGS, role_width(r)}, role->meanings,
                      r == FORCED_ROLE ? (const void *)layers->forced : layers->place[r],
                      role->rows, r == FORCED_ROLE ? (void *)gradient->forced : gradient->place[r],
                      role->meanings);
        for (int i = 0; i < role->patterns.count; i++) {
            int at = model->used.index[role->patterns.member[i]] - 1;
            add(row_at(model->meanings_back, at, NET_MEANINGS),
                row_at(role->meanings, i, NET_MEANINGS), NET_MEANINGS);
        }
    }
    activate_back(model->meanings, used, NET_MEANINGS, model->meanings_back,
                  gradient->meaning_bias);
    multiply_back((Shape){used, NET_SENSES, NET_MEANINGS}, model->senses, layers->meaning,
                  model->meanings_back, gradient->meaning, model->senses_back);
    activate_back(model->senses, used, NET_SENSES, model->senses_back, gradient->sense_bias);
    multiply_back((Shape){used, NET_FEATURES, NET_SENSES}, model->features, layers->sense,
                  model->senses_back, gradient->sense, NULL);
}

static void sum_views(Model *model, const RealLayers *layers, const Sample *batch)
{
    for (int i = 0; i < BATCH; i++) {
        const Sample *sample = &batch[i];
        float *views = row_at(model->views, i, NET_VIEWS);

        memcpy(views, layers->forced_place[sample->forced], sizeof(float[NET_VIEWS]));
        if (sample->forced != NODE_FREE_MOVE)
            add(views, role_row(model, FORCED_ROLE, sample->pattern[sample->forced]), NET_VIEWS);
        for (int side = SIDE_X; side <= SIDE_O; side++, views += NET_VIEW) {
            for (int board = 0; board < BOARDS; board++) {
                int number = model->patterns->all[sample->pattern[board]].view[side];
                add(views, role_row(model, board, number), NET_VIEW);
            }
            for (int line = 0; line < NET_LINES; line++)
                add(views, layers->line[line][model->line_states[i][side][line]], NET_VIEW);
        }
    }
    for (int i = 0; i < BATCH * NET_VIEWS; i++) {
        model->views[i] = fminf(fmaxf(model->views[i], 0), 1);
        model->squares[i] = model->views[i] * model->views[i];
    }
}

static void sum_views_back(Model *model, const Sample *batch, RealLayers *gradient)
{
    for (int i = 0; i < BATCH * NET_VIEWS; i++)
        model->views_back[i] *= 2 * model->views[i] * (float)(model->views[i] < 1);
    for (int r = 0; r <= FORCED_ROLE; r++)
        memset(model->roles[r].rows, 0,
               sizeof(float) * (size_t)model->roles[r].patterns.count * (size_t)role_width(r));
    for (int i = 0; i < BATCH; i++) {
        const Sample *sample = &batch[i];
        const float *back = row_at(model->views_back, i, NET_VIEWS);

        add(gradient->forced_place[sample->forced], back, NET_VIEWS);
        if (sample->forced != NODE_FREE_MOVE)
            add(role_row(model, FORCED_ROLE, sample->pattern[sample->forced]), back, NET_VIEWS);
        for (int side = SIDE_X; side <= SIDE_O; side++, back += NET_VIEW) {
            for (int board = 0; board < BOARDS; board++) {
                int number = model->patterns->all[sample->pattern[board]].view[side];
                add(role_row(model, board, number), back, NET_VIEW);
            }
            for (int line = 0; line < NET_LINES; line++)
                add(gradient->line[line][model->line_states[i][side][line]], back, NET_VIEW);
        }
    }
}

double model_run(Model *model, const RealLayers *layers, const Sample *batch, RealLayers *gradient)
{
    const Shape first = {BATCH, NET_VIEWS, NET_FIRST};
    const Shape second = {BATCH, NET_FIRST, NET_SECOND};
    const Shape last = {BATCH, NET_SECOND, 1};
    double error = 0;

    gather_patterns(model, batch);
    find_rows(model, layers);
    sum_views(model, layers, batch);
    multiply(first, model->squares, layers->first, model->first);
    activate(model->first, BATCH, NET_FIRST, layers->first_bias);
    multiply(second, model->first, layers->second, model->second);
    activate(model->second, BATCH, NET_SECOND, layers->second_bias);
    multiply(last, model->second, layers->last, model->logits);
    for (int i = 0; i < BATCH; i++) {
        float miss = 1 / (1 + expf(-model->logits[i] - layers->last_bias[0])) - batch[i].target;
        error += miss * miss;
        model->logits[i] = miss / BATCH;
    }
    if (gradient == NULL)
        return error / BATCH;

    memset(gradient, 0, sizeof *gradient);
    for (int i = 0; i < BATCH; i++)
        gradient->last_bias[0] += model->logits[i];
    multiply_back(last, model->second, layers->last, model->logits, gradient->last,
                  model->second_back);
    activate_back(model->second, BATCH, NET_SECOND, model->second_back, gradient->second_bias);
    multiply_back(second, model->first, layers->second, model->second_back, gradient->second,
                  model->first_back);
    activate_back(model->first, BATCH, NET_FIRST, model->first_back, gradient->first_bias);
    multiply_back(first, model->squares, layers->first, model->first_back, gradient->first,
                  model->views_back);
    sum_views_back(model, batch, gradient);
    find_rows_back(model, layers, gradient);
    return error / BATCH;
}
