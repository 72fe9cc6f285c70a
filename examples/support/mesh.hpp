// A triangle mesh on the host: from a Wavefront OBJ file, or made up.
#pragma once

#include "line_reader.hpp"

#include <demo.h>

#include <cfloat>
#include <cmath>
#include <random>

struct Mesh {
    std::vector<demo_float3> positions;
    std::vector<demo_uint3> triangles;
};

inline float read_coordinate(const LineReader &reader, const std::string &word)
{
    // As a double first, so that what is too small for a float becomes zero.
    const auto value = reader.number<double>(word, "a coordinate");
    if (!(std::fabs(value) <= FLT_MAX)) reader.fail("'" + word + "' is not a finite float");
    return float(value);
}

// A corner is v, v/vt, v//vn or v/vt/vn. v counts from 1, or back from the latest vertex.
inline unsigned read_corner(const LineReader &reader, std::string_view word, size_t vertices)
{
    const int v = reader.number<int>(word.substr(0, word.find('/')), "a vertex number");
    const int64_t index = v < 0 ? int64_t(vertices) + v : v - 1;
    if (index < 0 || index >= int64_t(vertices))
        reader.fail(
            "there is no vertex " + std::to_string(v) + " among the " + std::to_string(vertices) +
            " so far");
    return unsigned(index);
}

// Takes the `v` and `f` lines. A polygon becomes a fan of triangles.
inline Mesh read_obj(const std::string &path)
{
    LineReader reader(path, "#");
    Mesh mesh;
    for (std::vector<std::string> words; reader.next(words);) {
        const auto coordinate = [&](size_t i) { return read_coordinate(reader, words[i]); };
        const auto corner = [&](size_t i) {
            return read_corner(reader, words[i], mesh.positions.size());
        };
        if (words[0] == "v") {
            if (words.size() < 4) reader.fail("a vertex needs three coordinates");
            mesh.positions.push_back({coordinate(1), coordinate(2), coordinate(3)});
        } else if (words[0] == "f") {
            if (words.size() < 4) reader.fail("a face needs three corners");
            for (size_t i = 3; i < words.size(); i++)
                mesh.triangles.push_back({corner(1), corner(i - 1), corner(i)});
        }
    }
    if (mesh.triangles.empty()) throw std::runtime_error(path + ": there are no faces");
    return mesh;
}

// Its quads are cut along random diagonals, so 4 to 8 triangles meet at a vertex.
inline Mesh random_torus(unsigned rings, unsigned sides)
{
    constexpr double turn = 6.283185307179586;
    const auto vertex = [&](unsigned ring, unsigned side) {
        return ring % rings * sides + side % sides;
    };
    std::mt19937 random(1);
    Mesh mesh;
    for (unsigned ring = 0; ring < rings; ring++) {
        for (unsigned side = 0; side < sides; side++) {
            const double around = turn * ring / rings, across = turn * side / sides;
            const double radius = 2 + std::cos(across);
            mesh.positions.push_back(
                {float(radius * std::cos(around)), float(radius * std::sin(around)),
                 float(std::sin(across))});

            const unsigned a = vertex(ring, side), b = vertex(ring + 1, side);
            const unsigned c = vertex(ring + 1, side + 1), d = vertex(ring, side + 1);
            if (random() % 2)
                mesh.triangles.insert(mesh.triangles.end(), {{a, b, c}, {a, c, d}});
            else
                mesh.triangles.insert(mesh.triangles.end(), {{a, b, d}, {b, c, d}});
        }
    }
    return mesh;
}
