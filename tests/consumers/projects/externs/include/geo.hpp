#ifndef GEO_HPP
#define GEO_HPP

#include <cstdio>
#include <string>

namespace geo {

template <class Real, int Dimensions>
struct alignas(64) box {
    Real low[Dimensions] = {};
    Real high[Dimensions] = {};
};

inline void print_box(FILE *file, const box<float, 3> *value)
{
    fprintf(file, "box to %g", double(value->high[2]));
}

// It has no default constructor.
class tag {
public:
    constexpr explicit tag(int id) : id_(id) {}
    constexpr int id() const { return id_; }

private:
    int id_;
};

// It is not trivially copyable.
struct named {
    std::string name;
};

} // namespace geo

#endif
