#define _POSIX_C_SOURCE 200809L /* NOLINT: it is the program's to define, here for getline. */
#include "graph.h"

#include "inputs.h"

#include <errno.h>
#include <math.h>
#include <string.h>

typedef struct arc {
    uint64_t from, to;
} arc;

typedef struct arc_list {
    arc *arcs;
    size_t size, capacity;
} arc_list;

static void add_edge(arc_list *list, uint64_t a, uint64_t b)
{
    if (list->size == list->capacity) {
        list->capacity = 2 * list->capacity + 2;
        list->arcs = or_exit(realloc(list->arcs, list->capacity * sizeof(arc)));
    }
    list->arcs[list->size++] = (arc){a, b};
    list->arcs[list->size++] = (arc){b, a};
}

static int compare_labels(const void *left, const void *right)
{
    const uint64_t a = *(const uint64_t *)left;
    const uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static int compare_arcs(const void *left, const void *right)
{
    const arc *a = left;
    const arc *b = right;
    return a->from != b->from ? compare_labels(&a->from, &b->from) : compare_labels(&a->to, &b->to);
}

/* It frees the list, which must not be empty. */
static host_graph graph_from(arc_list list)
{
    qsort(list.arcs, list.size, sizeof(arc), compare_arcs);
    host_graph graph = {
        .labels = zeros(list.size, sizeof(uint64_t)),
        .offsets = zeros(list.size + 1, sizeof(size_t)),
        .neighbours = zeros(list.size, sizeof(uint32_t))};
    size_t distinct = 0;
    for (size_t i = 0; i < list.size; i++) {
        const arc next = list.arcs[i];
        if (distinct > 0 && compare_arcs(&next, &list.arcs[distinct - 1]) == 0) continue;
        if (distinct == 0 || next.from != list.arcs[distinct - 1].from)
            graph.labels[graph.vertices++] = next.from;
        list.arcs[distinct++] = next;
        graph.offsets[graph.vertices] = distinct;
        graph.edges += next.from <= next.to;
    }
    for (size_t i = 0; i < distinct; i++) {
        const uint64_t *label = bsearch(
            &list.arcs[i].to, graph.labels, graph.vertices, sizeof(uint64_t), compare_labels);
        graph.neighbours[i] = (uint32_t)(label - graph.labels);
    }
    free(list.arcs);
    return graph;
}

#define SPACES " \t\r\n\v\f"

/* Adds the line's edge, if it has one. Returns false for a mistake, which it puts in words. */
static bool read_line(char *line, arc_list *list, char *mistake, size_t room)
{
    line[strcspn(line, "#%")] = '\0';
    uint64_t ends[2];
    for (int i = 0; i < 2; i++) {
        const char *word = strtok(i == 0 ? line : NULL, SPACES);
        if (!word) {
            snprintf(mistake, room, "an edge needs two vertices");
            return i == 0;
        }
        char *end = NULL;
        errno = 0;
        ends[i] = strtoull(word, &end, 10);
        if (word[0] == '-' || *end != '\0' || errno != 0) {
            snprintf(mistake, room, "'%.40s' is not a vertex (a whole number, 0 or more)", word);
            return false;
        }
    }
    add_edge(list, ends[0], ends[1]);
    return true;
}

static bool fail(graph_error *error, const char *path, const char *reason)
{
    snprintf(error->message, sizeof error->message, "%s: %s", path, reason);
    return false;
}

static bool read_lines(FILE *file, const char *path, arc_list *list, graph_error *error)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    char *line = NULL;
    size_t room = 0;
    bool ok = true;
    for (size_t number = 1; ok && getline(&line, &room, file) >= 0; number++) {
        const bool marked = number == 1 && strncmp(line, byte_order_mark, 3) == 0;
        char mistake[128];
        ok = read_line(marked ? line + 3 : line, list, mistake, sizeof mistake);
        if (!ok)
            snprintf(error->message, sizeof error->message, "%s:%zu: %s", path, number, mistake);
    }
    if (ok && !feof(file)) ok = fail(error, path, strerror(errno));
    free(line);
    return ok;
}

bool graph_read(host_graph *graph, const char *path, graph_error *error)
{
    FILE *file = fopen(path, "r");
    if (!file) return fail(error, path, strerror(errno));
    arc_list list = {0};
    const bool ok = read_lines(file, path, &list, error);
    fclose(file);
    if (!ok || list.size == 0) {
        free(list.arcs);
        return ok && fail(error, path, "there are no edges");
    }
    *graph = graph_from(list);
    if (graph->vertices <= INT32_MAX) return true;
    graph_free(graph);
    return fail(error, path, "the graph has 2^31 vertices or more");
}

host_graph graph_make_up(size_t vertices)
{
    const uint64_t reach = 10000;
    uint64_t state = 1;
    arc_list list = {0};
    add_edge(&list, 1, 0);
    for (uint64_t v = 2; v < vertices; v++)
        for (int link = 0; link < 3; link++)
            add_edge(&list, v, v - 1 - random_word(&state) % (v < reach ? v : reach));
    return graph_from(list);
}

void graph_free(host_graph *graph)
{
    free(graph->labels);
    free(graph->offsets);
    free(graph->neighbours);
    *graph = (host_graph){0};
}

double *graph_page_rank(
    const host_graph *graph, double damping, double tolerance, int most_iterations)
{
    const size_t n = graph->vertices;
    double *ranks = zeros(n, sizeof *ranks);
    double *received = zeros(n, sizeof *received);
    for (size_t v = 0; v < n; v++) ranks[v] = 1 / (double)n;
    double moved = 1;
    for (int iteration = 0; iteration < most_iterations && moved > tolerance; iteration++) {
        for (size_t u = 0; u < n; u++) {
            const size_t first = graph->offsets[u];
            const size_t end = graph->offsets[u + 1];
            const double share = damping * ranks[u] / (double)(end - first);
            for (size_t i = first; i < end; i++) received[graph->neighbours[i]] += share;
        }
        moved = 0;
        for (size_t v = 0; v < n; v++) {
            const double next = (1 - damping) / (double)n + received[v];
            moved += fabs(next - ranks[v]);
            ranks[v] = next;
            received[v] = 0;
        }
    }
    free(received);
    return ranks;
}
