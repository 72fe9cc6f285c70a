/* The kernel of page_rank.c. */
#ifndef PAGE_RANK_H
#define PAGE_RANK_H

#include <demo/indices.h>
#include <demo/offsets.h>
#include <demo/ranks.h>
#include <math.h>

/* Each neighbour of v divides its rank among its own neighbours. */
DEMO_FUNCTION void gather_ranks(
    size_t v, demo_offsets_cview offsets, demo_indices_cview neighbours, demo_ranks_cview ranks,
    demo_ranks_view next, double damping, double *moved)
{
    const size_t *first_arc = demo_offsets_cview_data(offsets);
    double received = 0;
    for (size_t arc = first_arc[v]; arc < first_arc[v + 1]; arc++) {
        const uint32_t u = demo_indices_cview_load(neighbours, arc);
        received += demo_ranks_cview_load(ranks, u) / (double)(first_arc[u + 1] - first_arc[u]);
    }
    const double rank = (1 - damping) / (double)demo_ranks_cview_size(ranks) + damping * received;
    demo_ranks_view_store(next, v, rank);
    *moved += fabs(rank - demo_ranks_cview_load(ranks, v));
}

#endif
