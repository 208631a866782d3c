/* Fits the evaluation to self-play games with AdamW, and writes its weights. */
#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "model.h"
#include "weights_file.h"

enum {
    HELD_BACK_BATCHES = 16,
    WARM_UP_STEPS = 100,
    REPORTS = 10,
    FIRST_BEGINS = offsetof(Layers, first) / sizeof(int16_t),
    FIRST_ENDS = offsetof(Layers, first_bias) / sizeof(int16_t),
};

static const float MOMENTUM = 0.9F, VARIANCE_MOMENTUM = 0.99F, DECAY = 0.01F;

typedef struct {
    char *from;
    char *to;
    int steps;
    double rate;
    double lambda;
} Options;

typedef struct {
    Patterns patterns;
    Symmetries symmetries;
    RealWeights weights, rounded, gradient, mean, variance;
    Sample batch[BATCH];
    Model *model;
    GArray *samples; /* The last are held back, to measure the error on. */
    GRand *dice;
} Trainer;

static void scatter(Trainer *trainer, void *layer, size_t size, double middle, double spread)
{
    for (size_t i = 0; i < size / sizeof(float); i++)
        ((float *)layer)[i] = (float)(middle + g_rand_double_range(trainer->dice, -spread, spread));
}

static void start_afresh(Trainer *trainer)
{
    RealLayers *layers = &trainer->weights.layers;

    scatter(trainer, layers->sense, sizeof layers->sense, 0, 0.3);
    scatter(trainer, layers->meaning, sizeof layers->meaning, 0, 0.2);
    scatter(trainer, layers->meaning_bias, sizeof layers->meaning_bias, 0.2, 0);
    scatter(trainer, layers->place, sizeof layers->place, 0, 0.04);
    scatter(trainer, layers->forced, sizeof layers->forced, 0, 0.04);
    scatter(trainer, layers->forced_place, sizeof layers->forced_place, 0.4, 0.05);
    scatter(trainer, layers->first, sizeof layers->first, 0, 0.15);
    scatter(trainer, layers->first_bias, sizeof layers->first_bias, 0.5, 0);
    scatter(trainer, layers->second, sizeof layers->second, 0, 0.4);
    scatter(trainer, layers->second_bias, sizeof layers->second_bias, 0.2, 0);
    scatter(trainer, layers->last, sizeof layers->last, 0, 0.3);
}

static bool is_byte(int index)
{
    return index >= FIRST_BEGINS && index < FIRST_ENDS;
}

/* The model runs on the weights as they will be stored, so it learns around their rounding. */
static void round_weights(Trainer *trainer)
{
    for (int i = 0; i < NET_WEIGHTS; i++) {
        float limit = (is_byte(i) ? (float)BYTE_WEIGHT_LIMIT : WEIGHT_LIMIT) / (1 << WEIGHT_BITS);
        float step = (is_byte(i) ? (float)BYTE_WEIGHT_STEP : 1) / (1 << WEIGHT_BITS);
        trainer->weights.all[i] = fminf(fmaxf(trainer->weights.all[i], -limit), limit);
        trainer->rounded.all[i] = rintf(trainer->weights.all[i] / step) * step;
    }
}

static double learn(Trainer *trainer, float rate)
{
    int usable = (int)trainer->samples->len - HELD_BACK_BATCHES * BATCH;

    for (int i = 0; i < BATCH; i++)
        trainer->batch[i] =
            g_array_index(trainer->samples, Sample, g_rand_int_range(trainer->dice, 0, usable));
    for (int i = 0; i < BATCH; i++)
        trainer->batch[i] = sample_turned(&trainer->symmetries, &trainer->batch[i], i % SYMMETRIES);

    double error = model_run(trainer->model, &trainer->rounded.layers, trainer->batch,
                             &trainer->gradient.layers);
    for (int i = 0; i < NET_WEIGHTS; i++) {
        float slope = trainer->gradient.all[i];
        float *mean = &trainer->mean.all[i];
        float *variance = &trainer->variance.all[i];
        *mean += (1 - MOMENTUM) * (slope - *mean);
        *variance += (1 - VARIANCE_MOMENTUM) * (slope * slope - *variance);
        trainer->weights.all[i] -=
            rate * (*mean / (sqrtf(*variance) + 1e-7F) + DECAY * trainer->weights.all[i]);
    }
    round_weights(trainer);
    return error;
}

static double held_back_error(Trainer *trainer)
{
    double error = 0;

    for (guint i = 1; i <= HELD_BACK_BATCHES; i++) {
        Sample *batch = &g_array_index(trainer->samples, Sample, trainer->samples->len - i * BATCH);
        error += model_run(trainer->model, &trainer->rounded.layers, batch, NULL);
    }
    return error / HELD_BACK_BATCHES;
}

static void train(Trainer *trainer, const Options *options)
{
    g_autoptr(GTimer) timer = g_timer_new();
    int between_reports = MAX(options->steps / REPORTS, 1);
    double error = 0;

    if (trainer->samples->len < 2 * HELD_BACK_BATCHES * BATCH)
        errx(EXIT_FAILURE, "%u positions are too few to learn from", trainer->samples->len);
    fprintf(stderr, "train: %u positions, error %.5f\n", trainer->samples->len,
            held_back_error(trainer));
    for (int step = 1; step <= options->steps; step++) {
        double share = MIN((double)step / WARM_UP_STEPS, 1 - (step - 1.0) / options->steps);
        error += learn(trainer, (float)(options->rate * share));
        if (step % between_reports != 0)
            continue;
        fprintf(stderr, "train: step %d of %d, error %.5f, held back %.5f, %.0f s\n", step,
                options->steps, error / between_reports, held_back_error(trainer),
                g_timer_elapsed(timer, NULL));
        error = 0;
    }
}

static Options read_options(int *argc, char ***argv)
{
    Options options = {.rate = 0.004, .lambda = 0.6};
    const GOptionEntry entries[] = {
        {"from", 0, 0, G_OPTION_ARG_FILENAME, &options.from, "Start from these weights", "FILE"},
        {"to", 0, 0, G_OPTION_ARG_FILENAME, &options.to, "Write the weights here", "FILE"},
        {"steps", 0, 0, G_OPTION_ARG_INT, &options.steps, "Batches to learn from", "N"},
        {"rate", 0, 0, G_OPTION_ARG_DOUBLE, &options.rate, "The learning rate at its peak", "R"},
        {"lambda", 0, 0, G_OPTION_ARG_DOUBLE, &options.lambda, "Later plies' share of a target",
         "L"},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new("GAMES ...");
    g_autoptr(GError) error = NULL;

    g_option_context_add_main_entries(context, entries, NULL);
    if (!g_option_context_parse(context, argc, argv, &error))
        errx(2, "%s", error->message);
    if (options.to == NULL)
        errx(2, "give --to FILE; see --help");
    return options;
}

int main(int argc, char **argv)
{
    static Trainer trainer;
    static Weights stored;
    Options options = read_options(&argc, &argv);

    patterns_init(&trainer.patterns);
    symmetries_init(&trainer.symmetries, &trainer.patterns);
    trainer.model = model_new(&trainer.patterns);
    trainer.samples = g_array_new(FALSE, FALSE, sizeof(Sample));
    trainer.dice = g_rand_new_with_seed((guint32)options.steps);
    if (options.from == NULL) {
        start_afresh(&trainer);
    } else {
        weights_file_read(options.from, &stored);
        for (int i = 0; i < NET_WEIGHTS; i++)
            trainer.weights.all[i] = (float)stored.all[i] / (1 << WEIGHT_BITS);
    }
    round_weights(&trainer);

    for (int i = 1; i < argc; i++)
        samples_read(trainer.samples, &trainer.patterns, argv[i], options.lambda);
    if (options.steps > 0)
        train(&trainer, &options);
    for (int i = 0; i < NET_WEIGHTS; i++)
        stored.all[i] = (int16_t)lrintf(trainer.rounded.all[i] * (1 << WEIGHT_BITS));
    weights_file_write(options.to, &stored);
    return EXIT_SUCCESS;
}
