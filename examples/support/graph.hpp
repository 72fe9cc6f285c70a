// The graphs of graph.h, for the C++ examples.
#pragma once

#include "graph.h"

#include <stdexcept>
#include <string>
#include <vector>

struct Graph {
    std::vector<uint64_t> labels;
    std::vector<size_t> offsets;
    std::vector<uint32_t> neighbours;
    size_t edges;

    // It frees the other.
    explicit Graph(host_graph from)
        : labels(from.labels, from.labels + from.vertices),
          offsets(from.offsets, from.offsets + from.vertices + 1),
          neighbours(from.neighbours, from.neighbours + offsets.back()), edges(from.edges)
    {
        graph_free(&from);
    }

    size_t vertices() const { return labels.size(); }
};

inline Graph read_edge_list(const std::string &path)
{
    host_graph graph;
    graph_error error;
    if (!graph_read(&graph, path.c_str(), &error)) throw std::runtime_error(error.message);
    return Graph(graph);
}
