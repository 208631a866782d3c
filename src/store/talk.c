#include "store/talk.h"

#include "store/sql.h"

#define WAITING_TALK "FROM outbox WHERE place = ? AND speaker = coalesce(?, speaker)"

int store_talk_count(Store *store, int64_t place, int64_t speaker)
{
    return (int)sql_number(store, "SELECT count(*) " WAITING_TALK, INT(place), OPTIONAL(speaker));
}

void store_talk_drop(Store *store, int64_t place, int64_t speaker)
{
    sql_write(store, "DELETE " WAITING_TALK, INT(place), OPTIONAL(speaker));
}
