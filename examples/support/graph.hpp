// An undirected graph on the host: from an edge list, or made up.
#pragma once

#include "line_reader.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <random>
#include <utility>

// Vertices are numbered from 0 in the order of their labels, and each has at least one edge.
struct Graph {
    std::vector<uint64_t> labels;
    // The neighbours of v are those from offsets[v] up to offsets[v + 1].
    std::vector<size_t> offsets;
    std::vector<uint32_t> neighbours;
    size_t edges = 0;

    size_t vertices() const { return labels.size(); }
};

using Edge = std::pair<uint64_t, uint64_t>;

template <class T>
void sort_and_drop_repeats(std::vector<T> &values)
{
    std::sort(values.begin(), values.end());
    values.erase(std::unique(values.begin(), values.end()), values.end());
}

// An edge counts once, however often and whichever way round it is given.
inline Graph graph_from(const std::vector<Edge> &edges)
{
    Graph graph;
    std::vector<uint64_t> &labels = graph.labels;
    for (const auto &[a, b] : edges) labels.insert(labels.end(), {a, b});
    sort_and_drop_repeats(labels);
    if (labels.size() > INT32_MAX) throw std::runtime_error("the graph has 2^31 vertices or more");
    const auto vertex = [&](uint64_t label) {
        return uint32_t(std::lower_bound(labels.begin(), labels.end(), label) - labels.begin());
    };

    std::vector<std::pair<uint32_t, uint32_t>> arcs;
    for (const auto &[a, b] : edges) {
        const uint32_t u = vertex(a), v = vertex(b);
        arcs.insert(arcs.end(), {{u, v}, {v, u}});
    }
    sort_and_drop_repeats(arcs);

    graph.offsets.resize(labels.size() + 1);
    for (const auto &[from, to] : arcs) {
        graph.offsets[from + 1]++;
        graph.neighbours.push_back(to);
        graph.edges += from <= to;
    }
    std::partial_sum(graph.offsets.begin(), graph.offsets.end(), graph.offsets.begin());
    return graph;
}

// A line is `from to`, and whatever follows is ignored. Comments start with # or %.
inline Graph read_edge_list(const std::string &path)
{
    const char *label = "a vertex (a whole number, 0 or more)";
    LineReader reader(path, "#%");
    std::vector<Edge> edges;
    for (std::vector<std::string> words; reader.next(words);) {
        const auto from = reader.number<uint64_t>(words[0], label);
        if (words.size() < 2) reader.fail("an edge needs two vertices");
        edges.emplace_back(from, reader.number<uint64_t>(words[1], label));
    }
    if (edges.empty()) throw std::runtime_error(path + ": there are no edges");
    return graph_from(edges);
}

// Each vertex links to a few of the thousands before it, so a search runs wide and deep.
inline Graph random_graph(uint64_t vertices)
{
    constexpr uint64_t reach = 10000;
    std::mt19937_64 random(1);
    std::vector<Edge> edges;
    for (uint64_t v = 1; v < vertices; v++)
        for (int link = 0; link < 3; link++)
            edges.emplace_back(v, v - 1 - random() % std::min(v, reach));
    return graph_from(edges);
}
