// Holding a cell list of any type to a comparison of all pairs.
#ifndef BRUTE_FORCE_HPP
#define BRUTE_FORCE_HPP

#include <alg.hpp>
#include <criterion/criterion.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>
#include <vector>

using triple = std::array<double, 3>;

// A plane takes the first two of each triple.
struct cloud {
    std::vector<triple> points;
    double radius = 1;
    triple period = {};
};

template <class Point>
using real_of = decltype(Point::x);

template <class Point>
constexpr size_t axes_of = sizeof(Point) / sizeof(real_of<Point>);

template <class Point>
Point narrowed(const triple &from)
{
    const real_of<Point> reals[] = {
        real_of<Point>(from[0]), real_of<Point>(from[1]), real_of<Point>(from[2])};
    Point point;
    std::memcpy(&point, reals, sizeof point);
    return point;
}

template <class Point>
triple widened(const Point &point)
{
    real_of<Point> reals[3] = {};
    std::memcpy(reals, &point, sizeof point);
    return {reals[0], reals[1], reals[2]};
}

inline bool is_finite(const triple &point)
{
    return std::isfinite(point[0]) && std::isfinite(point[1]) && std::isfinite(point[2]);
}

struct seen {
    uint32_t index;
    triple delta;
    double distance2;
};

#define DEFINE_SEARCH(name)                                                                   \
    inline std::vector<seen> search(const alg::name &list, const alg::name::value_type &from) \
    {                                                                                         \
        std::vector<seen> hits;                                                               \
        ALG_FOR_NEAR (alg_##name, list.cview(), from, hit)                                    \
            hits.push_back({hit.index, widened(hit.delta), hit.distance2});                   \
        return hits;                                                                          \
    }

DEFINE_SEARCH(near2f)
DEFINE_SEARCH(near3f)
DEFINE_SEARCH(near2d)
DEFINE_SEARCH(near3d)

// One list in the default place, and one that the host builds and searches.
template <class List>
class trial {
public:
    using point = typename List::value_type;
    using real = real_of<point>;

    explicit trial(const cloud &given)
        : n(given.points.size()), radius(real(given.radius)),
          period(widened(narrowed<point>(given.period)))
    {
        for (const triple &each : given.points) {
            points.push_back(narrowed<point>(each));
            triple home = widened(points.back());
            for (size_t a = 0; a < 3; a++)
                if (period[a] > 0) home[a] = std::remainder(home[a], period[a]);
            wrapped.push_back(home);
        }
        const point lengths = narrowed<point>(period);
        list.build(points.data(), 0, n, real(radius), &lengths);
        on_host.build(points.data(), 0, n, real(radius), &lengths);
    }

    // Every step-th point is checked.
    void check_searches(size_t step) const
    {
        for (size_t i = 0; i < n; i += step) check_search(i, search(on_host, points[i]));
    }

    // Rows keep their first `limit`.
    void check_find(size_t limit, size_t step) const
    {
        std::vector<uint32_t> indices(n * limit);
        std::vector<uint32_t> counts(n);
        bool is_full = false;
        try {
            list.find(points.data(), n, limit, indices.data(), counts.data());
        } catch (const std::runtime_error &error) {
            const uint32_t most = *std::max_element(counts.begin(), counts.end());
            is_full = std::strstr(error.what(), (" " + std::to_string(most) + " neigh").c_str());
            cr_assert(is_full, "%s", error.what());
        }
        cr_assert(is_full == (*std::max_element(counts.begin(), counts.end()) > limit));
        for (size_t i = 0; i < n; i += step) check_row(i, &indices[i * limit], counts[i], limit);
    }

    // A device must order the points as the host does, with those that are not finite last.
    void check_order() const
    {
        List copy(&host_memory);
        copy.copy_from(list);
        const size_t *order = copy.order();
        cr_assert(copy.size() == n && std::equal(order, order + n, on_host.order()));
        std::vector<bool> listed(n);
        size_t mistakes = 0;
        for (size_t slot = 0; slot < n; slot++) {
            mistakes += listed.at(order[slot]);
            listed[order[slot]] = true;
            if (slot > 0 && !is_finite(wrapped[order[slot - 1]]))
                mistakes += is_finite(wrapped[order[slot]]) || order[slot] < order[slot - 1];
        }
        cr_assert(mistakes == 0);
        const alg_rt_cells ours = copy.cview().rt;
        cr_assert(
            std::equal(ours.starts, ours.starts + ours.mask + 3, on_host.cview().rt.starts),
            "the cells differ");
    }

private:
    static constexpr double rounding = 16 * std::numeric_limits<real>::epsilon();

    // Close to an edge, both steps towards it are exact.
    double delta_along(size_t a, size_t from, size_t to) const
    {
        const double direct = wrapped[to][a] - wrapped[from][a];
        if (period[a] == 0 || !(std::fabs(direct) > period[a] / 2)) return direct;
        const double half = std::copysign(period[a] / 2, direct);
        return (wrapped[to][a] - half) - (wrapped[from][a] + half);
    }

    // In radii, squared. It is NaN or infinite if a point is not finite.
    double distance2(size_t from, size_t to) const
    {
        double sum = 0;
        for (size_t a = 0; a < axes_of<point> && !(sum > 2); a++) {
            const double delta = delta_along(a, from, to) / radius;
            sum += delta * delta;
        }
        return sum;
    }

    void check_search(size_t i, const std::vector<seen> &hits) const
    {
        std::vector<bool> found(n);
        for (const seen &hit : hits) {
            const double expected = distance2(i, hit.index);
            bool right = !found.at(hit.index) && expected < 1 + rounding &&
                std::fabs(hit.distance2 / radius / radius - expected) <= rounding;
            for (size_t a = 0; a < axes_of<point>; a++)
                right &=
                    std::fabs(hit.delta[a] - delta_along(a, i, hit.index)) <= rounding * radius;
            if (!right) cr_assert_fail("point %zu has a wrong hit on %u", i, hit.index);
            found[hit.index] = true;
        }
        for (size_t j = 0; j < n; j++)
            if (!found[j] && distance2(i, j) < 1 - rounding)
                cr_assert_fail("point %zu misses %zu", i, j);
        if (hits.empty()) return;

        // The other point sees exactly the opposite.
        const seen &last = hits.back();
        const std::vector<seen> back = search(on_host, points[last.index]);
        if (std::none_of(back.begin(), back.end(), [&](const seen &hit) {
                return hit.index == i &&
                    hit.delta == triple{-last.delta[0], -last.delta[1], -last.delta[2]};
            }))
            cr_assert_fail("point %u does not see %zu", last.index, i);
    }

    // A GPU fuses multiplications, so it may differ on a point that is within rounding of the
    // radius.
    void check_row(size_t i, const uint32_t *row, size_t count, size_t limit) const
    {
        const auto is_clear = [&](uint32_t j) { return std::fabs(distance2(i, j) - 1) > rounding; };
        std::vector<uint32_t> expected;
        std::vector<uint32_t> listed;
        size_t doubtful = 0;
        for (const seen &hit : search(on_host, points[i])) {
            if (is_clear(hit.index)) expected.push_back(hit.index);
        }
        std::copy_if(row, row + std::min(count, limit), std::back_inserter(listed), is_clear);
        for (size_t j = 0; count != expected.size() && j < n; j++)
            doubtful += std::fabs(distance2(i, j) - 1) <= rounding;

        bool right = count >= expected.size() && count <= expected.size() + doubtful;
        if (count > limit && listed.size() < expected.size()) expected.resize(listed.size());
        right &= listed == expected;
        for (size_t j = count; j < limit; j++) right &= row[j] == UINT32_MAX;
        if (!right) cr_assert_fail("the row of point %zu is wrong", i);
    }

    static constexpr alg_place host_memory = {ALG_MEMORY_HOST, 0, nullptr};

    size_t n;
    double radius;
    triple period;
    std::vector<point> points;
    std::vector<triple> wrapped;
    List list;
    List on_host{&host_memory};
};

#endif
