// Fill 3 GiB with elements of each size.
#include "contenders/contender.h"
#include "groups/groups.h"
#include "harness/comparison.h"
#include "harness/library.h"
#include "harness/pattern.h"

#include <cstring>

namespace {

constexpr size_t bytes = 3 * GiB;

// Its bytes all differ, from each other and from those of the value before it.
template <class T>
T new_value()
{
    static unsigned char next = 0;
    unsigned char distinct[sizeof(T)];
    for (unsigned char &byte : distinct) byte = ++next;
    T value;
    std::memcpy(&value, distinct, sizeof value);
    return value;
}

template <class T, class Fill>
trial fills(void *data, const char *name, Fill fill)
{
    return [=] {
        const T value = new_value<T>();
        const double seconds = stream_seconds([&] { fill(value); });
        check_filled(data, bytes, &value, sizeof value, name + (" of " + size_text(sizeof value)));
        return seconds;
    };
}

template <class Vector>
void measure_fill_of(report &results)
{
    using T = typename Vector::value_type;
    Vector vector(bytes / sizeof(T), nullptr, stream());
    void *data = vector.data();
    const auto by_cuvette = [&](const T &value) { vector.fill(value, stream()); };
    const auto by_thrust = [&](const T &value) {
        thrust_fill(data, vector.size(), &value, sizeof value);
    };
    const auto by_memset = [&](unsigned char byte) {
        CHECK_CUDA(cudaMemsetAsync(data, byte, bytes, stream()));
    };

    comparison(
        "fill " + size_text(bytes) + ", elements of " + size_text(sizeof(T)),
        fills<T>(data, "fill", by_cuvette))
        .against("cudaMemset", fills<unsigned char>(data, "cudaMemset", by_memset), 0.95)
        .against("Thrust", fills<T>(data, "Thrust's fill", by_thrust))
        .run(results, 11);
}

} // namespace

void measure_fill(report &results)
{
    measure_fill_of<bench::colours>(results);
    measure_fill_of<bench::words>(results);
    measure_fill_of<bench::points>(results);
    measure_fill_of<bench::aos_particles>(results);
}
