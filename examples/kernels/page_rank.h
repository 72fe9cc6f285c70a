/* The kernels of page_rank.c. Row v of the graph holds the neighbours of vertex v. */
#ifndef PAGE_RANK_H
#define PAGE_RANK_H

#include <demo/graph.h>
#include <demo/ranks.h>
#include <math.h>

/* `hub` has a degree in its high half, and the complement of the vertex in its low half. So the
 * greatest names the first vertex with the most edges. */
DEMO_FUNCTION void survey_degrees(size_t v, demo_graph_cview graph, uint64_t *hub, uint64_t *leaves)
{
    const uint64_t degree = demo_graph_cview_size(graph, v);
    *hub = degree << 32 | (uint32_t)~v;
    *leaves = degree == 1;
}

/* Each neighbour of v divides its rank among its own neighbours. */
DEMO_FUNCTION void gather_ranks(
    size_t v, demo_graph_cview graph, demo_ranks_cview ranks, demo_ranks_view next, double damping,
    double *moved)
{
    const size_t degree = demo_graph_cview_size(graph, v);
    double received = 0;
    for (size_t j = 0; j < degree; j++) {
        const uint32_t u = demo_graph_cview_load(graph, v, j);
        received += demo_ranks_cview_load(ranks, u) / (double)demo_graph_cview_size(graph, u);
    }
    const double rank = (1 - damping) / (double)demo_ranks_cview_size(ranks) + damping * received;
    demo_ranks_view_store(next, v, rank);
    *moved += fabs(rank - demo_ranks_cview_load(ranks, v));
}

#endif
