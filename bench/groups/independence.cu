// Staged transfers beside a stream that is busy with work of its own.
#include "groups/groups.h"
#include "harness/comparison.h"
#include "harness/library.h"
#include "harness/pattern.h"

#include <array>

namespace {

constexpr size_t n = 64 * MiB / sizeof(uint32_t);

__device__ uint64_t nanoseconds_now()
{
    uint64_t now;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
    return now;
}

__global__ void spin(uint64_t nanoseconds)
{
    const uint64_t start = nanoseconds_now();
    while (nanoseconds_now() - start < nanoseconds) {
    }
}

// Several streams take turns, since only some share a hardware queue with the transfer.
class neighbours {
public:
    neighbours()
    {
        for (cudaStream_t &created : streams)
            CHECK_CUDA(cudaStreamCreateWithFlags(&created, cudaStreamNonBlocking));
    }

    double seconds_beside(const std::function<void()> &work)
    {
        const cudaStream_t busy = streams[turn++ % streams.size()];
        CHECK_CUDA(cudaDeviceSynchronize());
        for (int i = 0; i < 4; i++) {
            spin<<<1, 1, 0, busy>>>(15'000'000);
            // A copy that waits for its kernel holds up the copies queued behind it.
            CHECK_CUDA(cudaMemcpyAsync(
                fetched.get(), result.get(), sizeof(uint32_t), cudaMemcpyDefault, busy));
        }
        CHECK_CUDA(cudaGetLastError());
        const double seconds = host_seconds(work);
        CHECK_CUDA(cudaDeviceSynchronize());
        return seconds;
    }

private:
    std::array<cudaStream_t, 4> streams = {};
    size_t turn = 0;
    const buffer<uint32_t> result = device_buffer(1);
    const buffer<uint32_t> fetched = host_buffer(host_memory::pinned, 1);
};

void compare_with_unstaged(const std::string &direction, const trial &staged, report &results)
{
    const trial unstaged = [&] {
        const tuned off(&bench_tuning::staging_threads, 0);
        return staged();
    };
    comparison(direction + " 64 MiB beside a busy stream", staged)
        .against("staging off", unstaged, 1)
        .run(results, 7);
}

} // namespace

void measure_independence(report &results)
{
    neighbours others;
    bench::words vector(n, nullptr, stream());
    const buffer<uint32_t> host = host_buffer(host_memory::pageable, n);
    const trial download = [&] {
        const pattern words = new_pattern();
        write_on_device(vector.data(), n, words);
        const double seconds =
            others.seconds_beside([&] { vector.download(0, host.get(), n, stream()); });
        check_on_host(host.get(), n, words, "the download");
        return seconds;
    };
    const trial upload = [&] {
        const pattern words = new_pattern();
        write_on_host(host.get(), n, words);
        const double seconds =
            others.seconds_beside([&] { vector.upload(0, host.get(), n, stream()); });
        check_on_device(vector.data(), n, words, "the upload");
        return seconds;
    };
    compare_with_unstaged("download", download, results);
    compare_with_unstaged("upload", upload, results);
}
