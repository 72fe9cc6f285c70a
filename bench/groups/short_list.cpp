// Work on a list of 100 elements with room for 2^28, against the same with no room to spare.
#include "groups/groups.h"
#include "harness/comparison.h"
#include "harness/library.h"
#include "harness/pattern.h"

#include <numeric>

namespace {

constexpr size_t n = 100;
constexpr int calls = 20;

class short_list {
public:
    explicit short_list(size_t capacity)
        : list(capacity, nullptr, stream()), copied(capacity, nullptr, stream())
    {
    }

    double sum()
    {
        refill();
        uint64_t sum = 0;
        const double seconds = per_call([&] { sum = list.sum(stream()); });
        require(sum == std::accumulate(host, host + n, uint64_t(0)), "the sum is wrong");
        return seconds;
    }

    double copy()
    {
        const pattern words = refill();
        const double seconds = per_call([&] { copied.copy_from(list, stream()); });
        require(read_back(copied.size_data()) == n, "the copy's size is wrong");
        check_on_device(copied.data(), n, words, "the copy");
        return seconds;
    }

private:
    bench::kept list, copied;
    uint32_t host[n];

    pattern refill()
    {
        const pattern words = new_pattern();
        write_on_host(host, n, words);
        list.assign(host, n, stream());
        return words;
    }

    static double per_call(const std::function<void()> &call)
    {
        const auto all = [&] {
            for (int i = 0; i < calls; i++) call();
        };
        return wall_seconds(all) / calls;
    }
};

} // namespace

void measure_short_list(report &results)
{
    short_list roomy(size_t(1) << 28);
    short_list tight(n);
    const char *const peer = "a capacity of 100";
    comparison("sum a list of 100, capacity 2^28", [&] { return roomy.sum(); })
        .against(
            peer, [&] { return tight.sum(); }, within(2))
        .run(results, 15);
    comparison("copy a list of 100, capacity 2^28", [&] { return roomy.copy(); })
        .against(
            peer, [&] { return tight.copy(); }, within(2))
        .run(results, 15);
}
