#include "model/rating.h"

#include <math.h>

/* The symbols in this file are those of Glickman's paper, "Example of the Glicko-2 system". */
#define SCALE 173.7178
#define CENTRE 1500.0
#define DEVIATION_MAX 350.0
#define SURE_DEVIATION 110.0
#define TAU 0.5
#define EPSILON 0.000001

typedef struct {
    double a;
    double phi;
    double v;
    double delta;
} Period;

Rating glicko_start(void)
{
    return (Rating){.value = CENTRE, .deviation = DEVIATION_MAX, .volatility = 0.06};
}

Rating glicko_rest(Rating rating, double periods)
{
    double growth = SCALE * rating.volatility * sqrt(fmax(periods, 0));

    rating.deviation = fmin(hypot(rating.deviation, growth), DEVIATION_MAX);
    return rating;
}

static double f(const Period *period, double x)
{
    double spread = period->phi * period->phi + period->v + exp(x);

    return exp(x) * (period->delta * period->delta - spread) / (2 * spread * spread) -
           (x - period->a) / (TAU * TAU);
}

/* The root of f, by the Illinois method. */
static double new_volatility(const Period *period)
{
    double excess = period->delta * period->delta - period->phi * period->phi - period->v;
    double a = period->a;
    double b = excess > 0 ? log(excess) : a - TAU;

    while (excess <= 0 && f(period, b) < 0)
        b -= TAU;

    double f_a = f(period, a);
    double f_b = f(period, b);
    while (fabs(b - a) > EPSILON) {
        double c = a + (a - b) * f_a / (f_b - f_a);
        double f_c = f(period, c);
        if (f_c * f_b <= 0) {
            a = b;
            f_a = f_b;
        } else {
            f_a /= 2;
        }
        b = c;
        f_b = f_c;
    }
    return exp(a / 2);
}

Rating glicko_update(Rating rating, const GlickoResult *results, int count)
{
    double information = 0;
    double surprise = 0;

    for (int i = 0; i < count; i++) {
        double phi = results[i].opponent.deviation / SCALE;
        double g = 1 / sqrt(1 + 3 * phi * phi / (G_PI * G_PI));
        double expected = 1 / (1 + exp(-g * (rating.value - results[i].opponent.value) / SCALE));
        information += g * g * expected * (1 - expected);
        surprise += g * (results[i].score - expected);
    }

    Period period = {2 * log(rating.volatility), rating.deviation / SCALE, 1 / information,
                     surprise / information};
    rating.volatility = new_volatility(&period);

    double rested = hypot(period.phi, rating.volatility);
    double phi = 1 / sqrt(1 / (rested * rested) + information);
    rating.value += SCALE * phi * phi * surprise;
    rating.deviation = fmin(SCALE * phi, DEVIATION_MAX);
    return rating;
}

gboolean rating_is_unsure(Rating rating)
{
    return rating.deviation > SURE_DEVIATION;
}
