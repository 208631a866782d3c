/* The reviews that have lately been made. A finished game always gets the same one, so a chat, a
 * page and a retry can share it. */
#pragma once

#include "ai/review.h"
#include "host/core/core.h"

KeptReviews *kept_reviews_new(void);
void kept_reviews_free(KeptReviews *kept);

/* A finished review of just these moves, or NULL. It is valid until the next is added. */
const Review *kept_reviews_find(const KeptReviews *kept, const Record *record);
void kept_reviews_add(KeptReviews *kept, const Review *review);
