#include "game/clock.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define SECOND INT64_C(1000)
#define MINUTE (60 * SECOND)
#define HOUR (60 * MINUTE)
#define DAY (24 * HOUR)
/* Numbers are read as ten-thousandths, which is exact and needs no locale. */
#define ONE INT64_C(10000)

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* -1 if there is none. A huge number comes out as merely large. */
static int64_t read_number(const char **text)
{
    const char *at = *text;
    int64_t value = 0;

    for (; is_digit(*at); at++)
        value = value > 1000000 * ONE ? value : 10 * value + ONE * (*at - '0');
    if ((*at == '.' || *at == ',') && is_digit(at[1])) {
        at++;
        for (int64_t weight = ONE / 10; is_digit(*at); at++, weight /= 10)
            value += weight * (*at - '0');
    }
    if (at == *text)
        return -1;
    *text = at;
    return value;
}

bool clock_is_possible(Clock clock)
{
    if (clock.base == 0)
        return clock.increment == 0 &&
               (clock.per_move == 0 || (clock.per_move >= HOUR && clock.per_move <= 14 * DAY));
    return clock.per_move == 0 && clock.base >= SECOND && clock.base <= 180 * MINUTE &&
           clock.increment >= 0 && clock.increment <= 180 * SECOND;
}

ClockReading clock_read(const char *text, Clock *clock)
{
    int64_t first = read_number(&text);
    Clock read = {0};

    if (first < 0)
        return CLOCK_NONE;
    if (strcmp(text, "d") == 0 || strcmp(text, "D") == 0) {
        read.per_move = first * (DAY / ONE);
    } else {
        int64_t second = *text++ == '+' ? read_number(&text) : -1;
        if (second < 0 || *text != '\0')
            return CLOCK_NONE;
        read = (Clock){.base = first * (MINUTE / ONE), .increment = second * SECOND / ONE};
    }
    if (!clock_is_set(read) || !clock_is_possible(read))
        return CLOCK_OUT_OF_RANGE;
    *clock = read;
    return CLOCK_READ;
}

static void append_number(ClockText *out, int64_t value, const char *suffix)
{
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%d.%04d", (int)(value / ONE), (int)(value % ONE));
    size_t used = strlen(out->text);

    while (digits[length - 1] == '0')
        length--;
    length -= digits[length - 1] == '.';
    snprintf(out->text + used, sizeof out->text - used, "%.*s%s", length, digits, suffix);
}

ClockText clock_name(Clock clock)
{
    ClockText name = {""};

    if (clock.per_move != 0) {
        append_number(&name, clock.per_move * ONE / DAY, "d");
    } else {
        append_number(&name, clock.base * ONE / MINUTE, "+");
        append_number(&name, clock.increment * ONE / SECOND, "");
    }
    return name;
}

ClockText clock_face(int64_t milliseconds)
{
    ClockText out;
    int64_t time = milliseconds > 0 ? milliseconds : 0;
    int hours = (int)(time / HOUR);
    int minutes = (int)(time / MINUTE % 60);
    int seconds = (int)(time / SECOND % 60);

    if (hours > 0)
        snprintf(out.text, sizeof out.text, "%d:%02d:%02d", hours, minutes, seconds);
    else if (time >= 10 * SECOND)
        snprintf(out.text, sizeof out.text, "%d:%02d", minutes, seconds);
    else
        snprintf(out.text, sizeof out.text, "0:%02d.%d", seconds, (int)(time % SECOND / 100));
    return out;
}
