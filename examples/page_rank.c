/* PageRank on an undirected graph: page_rank [EDGE_LIST]
 *
 * The arcs are grouped by vertex into a csr. One kernel over its rows, in kernels/page_rank.h,
 * surveys the degrees, and another gathers the new ranks and sums how far they moved. The ranks are
 * in mirrors, which kernels use on the device, so none crosses the bus until the host reads. */
#include "support/example.h"
#include "support/graph.h"
#include "support/inputs.h"

#include <inttypes.h>
#include <math.h>

#define DAMPING 0.85
#define TOLERANCE 1e-12
/* The error shrinks by DAMPING each time, so whatever is left after this many is rounding. */
#define MOST_ITERATIONS 200

/* Each arc goes to the row of the vertex that it leads to. */
static void group_arcs(const host_graph *graph, demo_graph *rows)
{
    const size_t arcs = graph->offsets[graph->vertices];
    uint32_t *from = zeros(arcs, sizeof *from);
    for (uint32_t v = 0; v < graph->vertices; v++)
        for (size_t arc = graph->offsets[v]; arc < graph->offsets[v + 1]; arc++) from[arc] = v;
    check(demo_graph_build(rows, graph->vertices, graph->neighbours, from, arcs, NULL));
    free(from);
}

static void print_degrees(const host_graph *graph, const demo_graph *rows)
{
    uint64_t hub = 0;
    uint64_t leaves = 0;
    check(demo_survey_degrees(rows, &hub, &leaves, NULL));
    printf("%zu vertices, %zu edges\n", demo_graph_rows(rows), graph->edges);
    printf(
        "vertex %" PRIu64 " has the most, %" PRIu64 "; %" PRIu64 " vertices have one\n",
        graph->labels[(uint32_t)~hub], hub >> 32, leaves);
}

static void rank_vertices(const demo_graph *rows, demo_ranks *ranks)
{
    const size_t n = demo_graph_rows(rows);
    demo_ranks next = DEMO_INIT;
    check(demo_ranks_create(ranks, n, NULL, NULL));
    check(demo_ranks_create(&next, n, NULL, NULL));
    check(demo_ranks_fill(ranks, 1 / (double)n, NULL));

    double moved = 1;
    for (int iteration = 0; iteration < MOST_ITERATIONS && moved > TOLERANCE; iteration++) {
        check(demo_gather_ranks(rows, ranks, &next, DAMPING, &moved, NULL));
        demo_ranks_swap(ranks, &next);
    }
    check(demo_ranks_destroy(&next, NULL));
}

static void print_leaders(const host_graph *graph, const double *ranks)
{
    size_t leaders[3] = {SIZE_MAX, SIZE_MAX, SIZE_MAX};
    for (size_t place = 0; place < 3 && place < graph->vertices; place++) {
        size_t best = SIZE_MAX;
        for (size_t v = 0; v < graph->vertices; v++) {
            if (v == leaders[0] || v == leaders[1]) continue;
            if (best == SIZE_MAX || ranks[v] > ranks[best]) best = v;
        }
        leaders[place] = best;
        printf(
            "rank %zu: vertex %" PRIu64 " with %.6g\n", place + 1, graph->labels[best],
            ranks[best]);
    }
}

static bool agree_with_serial(const host_graph *graph, const double *ranks)
{
    double *expected = graph_page_rank(graph, DAMPING, TOLERANCE, MOST_ITERATIONS);
    size_t matches = 0;
    /* Each side stops within TOLERANCE / (1 - DAMPING) of the true ranks. */
    for (size_t v = 0; v < graph->vertices; v++)
        matches += fabs(ranks[v] - expected[v]) <= 2 * TOLERANCE / (1 - DAMPING);
    free(expected);
    return all_match("ranks", matches, graph->vertices);
}

int main(int argc, char **argv)
{
    const char *path = optional_path(argc, argv);
    host_graph graph;
    graph_error error;
    if (!path) {
        graph = graph_make_up(INPUT_SIZE(400000, 12000));
    } else if (!graph_read(&graph, path, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }

    demo_graph rows = DEMO_INIT;
    group_arcs(&graph, &rows);
    print_degrees(&graph, &rows);

    demo_ranks ranks = DEMO_INIT;
    rank_vertices(&rows, &ranks);
    demo_ranks_cview on_host;
    check(demo_ranks_read(&ranks, DEMO_HOST, &on_host, NULL));
    print_leaders(&graph, demo_ranks_cview_data(on_host));
    const bool right = agree_with_serial(&graph, demo_ranks_cview_data(on_host));

    check(demo_ranks_destroy(&ranks, NULL));
    check(demo_graph_destroy(&rows, NULL));
    graph_free(&graph);
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
