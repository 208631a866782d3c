/* Alpha-beta search over the learned evaluation. */
#pragma once

#include "ai/engine/budget.h"
#include "ai/engine/net.h"

/* One thread's tables. What a search learns serves the next, in any game, until search_forget. */
typedef struct Search Search;

/* The table takes 8 << table_bits bytes. The net must outlive the search. */
Search *search_new(const Net *net, int table_bits);
void search_free(Search *search);
void search_forget(Search *search);

/* Goes deeper until the budget is spent, but always one ply. The position must have a legal move.
 */
Opinion search_run(Search *search, const Position *position, int depth_max, Budget *budget);
