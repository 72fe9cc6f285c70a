// The serial answers that the graph and mesh examples check themselves against.
#pragma once

#include "graph.hpp"
#include "mesh.hpp"

#include <algorithm>
#include <utility>

namespace serial {

// Each vertex's distance from the source, or -1.
inline std::vector<int32_t> search(const Graph &graph, uint32_t source)
{
    std::vector<int32_t> depths(graph.vertices(), -1);
    std::vector<uint32_t> queue{source};
    depths[source] = 0;
    for (size_t head = 0; head < queue.size(); head++) {
        const uint32_t u = queue[head];
        for (size_t arc = graph.offsets[u]; arc < graph.offsets[u + 1]; arc++) {
            const uint32_t v = graph.neighbours[arc];
            if (depths[v] >= 0) continue;
            depths[v] = depths[u] + 1;
            queue.push_back(v);
        }
    }
    return depths;
}

using Pair = std::pair<uint32_t, uint32_t>;

// The triangles whose boxes overlap or touch, each pair and the whole in ascending order.
inline std::vector<Pair> overlapping_pairs(const Mesh &mesh)
{
    struct Box {
        std::pair<float, float> x, y, z;
        uint32_t triangle;
    };
    std::vector<Box> boxes;
    for (const demo_uint3 &t : mesh.triangles) {
        const demo_float3 a = mesh.positions[t.x], b = mesh.positions[t.y], c = mesh.positions[t.z];
        boxes.push_back(
            {std::minmax({a.x, b.x, c.x}), std::minmax({a.y, b.y, c.y}),
             std::minmax({a.z, b.z, c.z}), uint32_t(boxes.size())});
    }
    // The example sweeps along x, so this sweeps along y.
    std::sort(boxes.begin(), boxes.end(), [](const Box &a, const Box &b) { return a.y < b.y; });
    std::vector<Pair> pairs;
    for (const Box *a = boxes.data(), *end = a + boxes.size(); a != end; a++)
        for (const Box *b = a + 1; b != end && b->y.first <= a->y.second; b++)
            if (a->x.first <= b->x.second && b->x.first <= a->x.second &&
                a->z.first <= b->z.second && b->z.first <= a->z.second)
                pairs.push_back(std::minmax(a->triangle, b->triangle));
    std::sort(pairs.begin(), pairs.end());
    return pairs;
}

// For each vertex, the triangles that have a corner there, in ascending order.
inline std::vector<std::vector<uint32_t>> triangles_around(const Mesh &mesh)
{
    std::vector<std::vector<uint32_t>> rows(mesh.positions.size());
    for (uint32_t t = 0; t < mesh.triangles.size(); t++)
        for (const unsigned v : {mesh.triangles[t].x, mesh.triangles[t].y, mesh.triangles[t].z})
            rows[v].push_back(t);
    return rows;
}

} // namespace serial
