// Uploads and downloads of every size, against the plain CUDA calls.
#include "groups/groups.h"
#include "harness/comparison.h"
#include "harness/library.h"
#include "harness/pattern.h"

#include <algorithm>

namespace {

constexpr size_t largest = GiB;

enum class method { cuvette, copy_and_wait, cuda_memcpy };

// One direction between a vector and host memory.
struct route {
    bench::words &vector;
    uint32_t *host;
    bool upload;
    std::string memory;
    // What the host memory holds, for uploads.
    pattern host_words;

    std::string name(const std::string &size) const
    {
        return (upload ? "upload " : "download ") + size + ", " + memory;
    }

    void move(method how, size_t first, size_t n) const
    {
        uint32_t *dst = (upload ? vector.data() : host) + first;
        const uint32_t *src = (upload ? host : vector.data()) + first;
        if (how == method::copy_and_wait)
            copy_and_wait(dst, src, n * sizeof *src);
        else if (how == method::cuda_memcpy)
            CHECK_CUDA(cudaMemcpy(dst, src, n * sizeof *src, cudaMemcpyDefault));
        else if (upload)
            vector.upload(first, src, n, stream());
        else
            vector.download(first, dst, n, stream());
    }

    // Small transfers are timed in batches, each to its own range, so that all can be checked.
    double time(method how, size_t bytes) const
    {
        const size_t n = bytes / sizeof(uint32_t);
        const size_t batch = std::clamp<size_t>(4 * MiB / bytes, 1, 32);
        const pattern words = upload ? host_words : new_pattern();
        if (upload)
            poison(vector.data(), batch * bytes);
        else
            write_on_device(vector.data(), batch * n, words);

        const double seconds = wall_seconds([&] {
            for (size_t i = 0; i < batch; i++) move(how, i * n, n);
        });
        const std::string what =
            name(size_text(bytes)) + (how == method::cuvette ? ", by Cuvette" : ", by CUDA");
        if (upload)
            check_on_device(vector.data(), batch * n, words, what);
        else
            check_on_host(host, batch * n, words, what);
        return seconds / double(batch);
    }

    trial by(method how, size_t bytes) const
    {
        return [this, how, bytes] { return time(how, bytes); };
    }
};

// The steps are finer where staging starts.
size_t size_after(size_t bytes)
{
    return bytes >= MiB && bytes < 16 * MiB ? 2 * bytes : 4 * bytes;
}

int rounds_for(size_t bytes)
{
    if (bytes <= 16 * MiB) return 21;
    return bytes < 256 * MiB ? 7 : 3;
}

void measure_sizes(const route &way, report &results)
{
    row worst = {};
    for (size_t bytes = 4; bytes <= largest; bytes = size_after(bytes)) {
        const std::vector<double> seconds = race(
            rounds_for(bytes),
            {way.by(method::cuvette, bytes), way.by(method::copy_and_wait, bytes)});
        row result = {"", seconds[0], "cudaMemcpyAsync and wait", seconds[1], within(1.05)};
        if (bytes == 4 || result.ratio() < worst.ratio()) {
            worst = result;
            worst.work = way.name(size_text(bytes)) + " (the worst size)";
        }
        result.work = way.name(size_text(bytes));
        result.detail = true;
        results.add(result);
    }
    results.add(worst);
}

void measure_memory(host_memory memory, bench::words &vector, report &results)
{
    const buffer<uint32_t> host = host_buffer(memory, vector.size());
    const pattern words = new_pattern();
    write_on_host(host.get(), vector.size(), words);
    // Uploads come first, since downloads overwrite their source.
    for (const bool upload : {true, false}) {
        const route way = {vector, host.get(), upload, name_of(memory), words};
        const double speed_up = upload ? 5 : 2.3;
        comparison(way.name(size_text(largest)), way.by(method::cuvette, largest))
            .against(
                "cudaMemcpy", way.by(method::cuda_memcpy, largest),
                memory == host_memory::pageable ? speed_up : within(1.05))
            .run(results, 5);
        measure_sizes(way, results);
    }
}

} // namespace

void measure_transfer(report &results)
{
    bench::words vector(largest / sizeof(uint32_t), nullptr, stream());
    measure_memory(host_memory::pageable, vector, results);
    measure_memory(host_memory::pinned, vector, results);
}
