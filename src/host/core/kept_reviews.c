#include "host/core/kept_reviews.h"

#include <string.h>

enum {
    KEPT_MAX = 200
};

struct KeptReviews {
    GQueue reviews; /* The newest first. */
};

KeptReviews *kept_reviews_new(void)
{
    return g_new0(KeptReviews, 1);
}

void kept_reviews_free(KeptReviews *kept)
{
    g_queue_clear_full(&kept->reviews, g_free);
    g_free(kept);
}

const Review *kept_reviews_find(const KeptReviews *kept, const Record *record)
{
    for (const GList *link = kept->reviews.head; link != NULL; link = link->next) {
        const Review *review = link->data;
        if (review->record.plies == record->plies &&
            memcmp(review->record.moves, record->moves, (size_t)record->plies) == 0)
            return review;
    }
    return NULL;
}

void kept_reviews_add(KeptReviews *kept, const Review *review)
{
    if (kept_reviews_find(kept, &review->record) != NULL)
        return;
    g_queue_push_head(&kept->reviews, g_memdup2(review, sizeof *review));
    if (kept->reviews.length > KEPT_MAX)
        g_free(g_queue_pop_tail(&kept->reviews));
}
