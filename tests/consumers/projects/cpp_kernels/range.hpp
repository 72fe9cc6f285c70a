#pragma once

namespace geo {

// Trivially copyable, but with no default constructor.
template <class T>
struct range {
    range(T from, T to) : low(from), high(to) {}
    T low, high;
};

} // namespace geo
