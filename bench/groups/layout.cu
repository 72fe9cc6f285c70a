// The same kernels and transfers on 32-byte particles, under both layouts.
#include "groups/groups.h"
#include "harness/comparison.h"
#include "harness/library.h"
#include "harness/pattern.h"

#include <cstring>

namespace {

constexpr size_t particle_count = 100'000'000;
constexpr size_t transfer_bytes = 512 * MiB;
constexpr size_t particle_words = sizeof(bench_particle) / sizeof(uint32_t);
constexpr unsigned threads = 512;
constexpr float factor = 0.75f;
constexpr float dt = 0.125f;

enum class change { none, scale, drift };

template <class... Parameters, class... Arguments>
void launch(void (*kernel)(Parameters...), size_t n, Arguments... arguments)
{
    kernel<<<blocks_for(n, threads), threads, 0, stream()>>>(arguments...);
}

__device__ size_t this_index()
{
    return size_t(blockIdx.x) * threads + threadIdx.x;
}

__device__ float3 drifted(float3 at, float3 speed)
{
    return {fmaf(speed.x, dt, at.x), fmaf(speed.y, dt, at.y), fmaf(speed.z, dt, at.z)};
}

template <class View>
__global__ void scale_by_view(View v)
{
    const size_t i = this_index();
    if (i < v.size()) v[i].mass *= factor;
}

template <class View>
__global__ void drift_by_view(View v)
{
    const size_t i = this_index();
    if (i < v.size()) v[i].position = drifted(v[i].position, v[i].velocity);
}

__global__ void drift_structs(bench_particle *__restrict__ p, size_t n)
{
    const size_t i = this_index();
    if (i < n) p[i].position = drifted(p[i].position, p[i].velocity);
}

__global__ void drift_columns(
    float3 *__restrict__ position, const float3 *__restrict__ velocity, size_t n)
{
    const size_t i = this_index();
    if (i < n) position[i] = drifted(position[i], velocity[i]);
}

// An array of these is the pattern itself, word for word.
__device__ bench_particle particle_from(pattern words, size_t i)
{
    uint32_t bits[particle_words];
    for (size_t k = 0; k < particle_words; k++) bits[k] = words[i * particle_words + k];
    bench_particle particle;
    memcpy(&particle, bits, sizeof particle);
    return particle;
}

__device__ bool same_bits(const bench_particle &one, const bench_particle &other)
{
    uint32_t bits[2][particle_words];
    memcpy(bits[0], &one, sizeof one);
    memcpy(bits[1], &other, sizeof other);
    bool same = true;
    for (size_t k = 0; k < particle_words; k++) same &= bits[0][k] == bits[1][k];
    return same;
}

template <class View>
__global__ void write_particles(View v, pattern words)
{
    const size_t i = this_index();
    if (i < v.size()) v.store(i, particle_from(words, i));
}

template <class View>
__global__ void compare_particles(View v, pattern words, change made, unsigned long long *wrong)
{
    const size_t i = this_index();
    if (i >= v.size()) return;
    bench_particle expected = particle_from(words, i);
    if (made == change::scale) expected.mass *= factor;
    if (made == change::drift) expected.position = drifted(expected.position, expected.velocity);
    if (!same_bits(v.load(i), expected)) atomicAdd(wrong, 1);
}

template <class Vector>
struct particles {
    using view = decltype(Vector().view());

    std::string layout;
    size_t n;
    Vector vector{n, nullptr, stream()};

    pattern write_new()
    {
        const pattern words = new_pattern();
        launch(write_particles<view>, n, vector.view(), words);
        return words;
    }
    void check(pattern words, change made, const std::string &what)
    {
        launch(compare_particles<view>, n, vector.view(), words, made, mismatches());
        check_no_mismatches(layout + ", " + what);
    }

    template <class Kernel, class... Arguments>
    trial changed_by(change made, const char *what, Kernel kernel, Arguments... arguments)
    {
        return [=, this] {
            const pattern words = write_new();
            const double seconds = stream_seconds([&] { launch(kernel, n, arguments...); });
            check(words, made, what);
            return seconds;
        };
    }
    trial scaling()
    {
        return changed_by(change::scale, "scaled", scale_by_view<view>, vector.view());
    }
    trial drifting()
    {
        return changed_by(change::drift, "moved by view", drift_by_view<view>, vector.view());
    }

    trial uploading(const uint32_t *host, pattern words)
    {
        return [=, this] {
            write_new();
            const auto *src = reinterpret_cast<const bench_particle *>(host);
            const double seconds = wall_seconds([&] { vector.upload(0, src, n, stream()); });
            check(words, change::none, "uploaded");
            return seconds;
        };
    }
    trial downloading(uint32_t *host)
    {
        return [=, this] {
            const pattern words = write_new();
            auto *dst = reinterpret_cast<bench_particle *>(host);
            const double seconds = wall_seconds([&] { vector.download(0, dst, n, stream()); });
            check_on_host(host, n * particle_words, words, layout + ", downloaded");
            return seconds;
        };
    }
};

void measure_updates(report &results)
{
    constexpr size_t n = particle_count;
    constexpr int rounds = 11;
    particles<bench::aos_particles> aos{"aos", n};
    particles<bench::soa_particles> soa{"soa", n};
    const char *const what = "moved by pointers";
    const trial raw_structs =
        aos.changed_by(change::drift, what, drift_structs, aos.vector.data(), n);
    const trial raw_columns = soa.changed_by(
        change::drift, what, drift_columns, soa.vector.data_position(), soa.vector.data_velocity(),
        n);

    comparison("scale one field of 10^8 structs, soa", soa.scaling())
        .against("aos", aos.scaling(), 6)
        .run(results, rounds);
    comparison("move 10^8 particles through a view, aos", aos.drifting())
        .against("raw pointers", raw_structs, 0.98)
        .run(results, rounds);
    comparison("move 10^8 particles through a view, soa", soa.drifting())
        .against("raw pointers", raw_columns, 0.98)
        .run(results, rounds);
}

void measure_transfers(host_memory memory, report &results)
{
    constexpr size_t n = transfer_bytes / sizeof(bench_particle);
    constexpr int rounds = 7;
    particles<bench::aos_particles> aos{"aos", n};
    particles<bench::soa_particles> soa{"soa", n};
    const buffer<uint32_t> host = host_buffer(memory, n * particle_words);
    const pattern words = new_pattern();
    write_on_host(host.get(), n * particle_words, words);

    const std::string what = size_text(transfer_bytes) + " of structs, soa, " + name_of(memory);
    comparison("upload " + what, soa.uploading(host.get(), words))
        .against("aos", aos.uploading(host.get(), words), 0.9)
        .run(results, rounds);
    comparison("download " + what, soa.downloading(host.get()))
        .against("aos", aos.downloading(host.get()), 0.9)
        .run(results, rounds);
}

} // namespace

void measure_layout(report &results)
{
    measure_updates(results);
    measure_transfers(host_memory::pageable, results);
    measure_transfers(host_memory::pinned, results);
}
