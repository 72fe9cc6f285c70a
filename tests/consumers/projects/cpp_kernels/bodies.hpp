#include <stdexcept>

namespace geo {

// A C++ header may throw, in what no body calls.
inline void require(bool condition)
{
    if (!condition) throw std::logic_error("a range is upside down");
}

SIM_FUNCTION void clamp_one(
    size_t i, sim_speeds_view v, range<float> allowed, const range<float> *counted, int *inside)
{
    v[i] = fminf(fmaxf(v[i], allowed.low), allowed.high);
    *inside = counted->low <= v[i] && v[i] <= counted->high;
}

} // namespace geo
