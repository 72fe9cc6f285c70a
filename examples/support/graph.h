/* An undirected graph on the host: from an edge list, or made up. */
#ifndef GRAPH_H
#define GRAPH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Vertices are numbered from 0 in the order of their labels, and each has at least one edge. An
 * edge counts once, however often and whichever way round it is given. */
typedef struct host_graph {
    size_t vertices, edges;
    uint64_t *labels;
    /* The neighbours of v are those from offsets[v] up to offsets[v + 1]. */
    size_t *offsets;
    uint32_t *neighbours;
} host_graph;

typedef struct graph_error {
    char message[512];
} graph_error;

/* A line is `from to`, and whatever follows is ignored. Comments start with # or %. */
bool graph_read(host_graph *graph, const char *path, graph_error *error);

/* Each vertex links to a few of the thousands before it, so a search runs wide and deep. */
host_graph graph_make_up(size_t vertices);

void graph_free(host_graph *graph);

/* The serial PageRank. It iterates until the ranks, which sum to 1, move by no more than
 * `tolerance` in all. The caller frees them. */
double *graph_page_rank(
    const host_graph *graph, double damping, double tolerance, int most_iterations);

#ifdef __cplusplus
}
#endif

#endif
