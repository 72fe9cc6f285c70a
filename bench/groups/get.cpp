// Launch a kernel that writes a scalar, and read it.
#include "contenders/contender.h"
#include "groups/groups.h"
#include "harness/comparison.h"
#include "harness/pattern.h"

namespace {

constexpr size_t launches = 200;

trial gets_by(contender &library)
{
    const std::shared_ptr<device_scalar> scalar = library.new_scalar();
    return [scalar, name = library.name()] {
        const pattern values = new_pattern();
        uint32_t got[launches];
        const double seconds = wall_seconds([&] {
            for (size_t i = 0; i < launches; i++) got[i] = scalar->launch_and_get(values[i]);
        });
        check_on_host(got, launches, values, "scalars read by " + name);
        return seconds / launches;
    };
}

} // namespace

void measure_get(report &results)
{
    const auto cuvette = new_cuvette();
    const auto thrust = new_thrust();
    const auto raw = new_raw_pool();
    const auto rmm = new_rmm(rmm_resource::async);
    const buffer<uint32_t> stored = device_buffer(launches);

    const trial launch_and_wait = [&] {
        const pattern values = new_pattern();
        const double seconds = wall_seconds([&] {
            for (size_t i = 0; i < launches; i++) {
                launch_store(&stored[i], values[i], stream());
                CHECK_CUDA(cudaStreamSynchronize(stream()));
            }
        });
        check_on_device(stored.get(), launches, values, "launch and wait");
        return seconds / launches;
    };

    comparison get("launch a kernel, get a var", gets_by(*cuvette));
    get.against("launch and wait", launch_and_wait, within(1.25));
    get.against("Thrust", gets_by(*thrust), 1);
    if (rmm) get.against("RMM", gets_by(*rmm), 1);
    get.against("raw copy to pinned memory", gets_by(*raw), rmm ? no_target : 1);
    get.run(results, 31);
}
