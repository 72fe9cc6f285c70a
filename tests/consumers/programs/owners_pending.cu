// An owner that ends while a kernel on some other stream still uses it frees nothing too early.
#include "check.h"

#include <odd.hpp>

#include <vector>

#define CHECK_CUDA(call) CHECK((call) == cudaSuccess)

namespace {

constexpr size_t length = 1000;

// Each kind: how to make one whose bytes all hold `value`, and how a kernel reads one of them.
struct var {
    static odd::byte_var make(uint8_t value, const odd_place *place)
    {
        return odd::byte_var(value, place);
    }
    static odd_byte_var_cview view(odd::byte_var &owner) { return owner.cview(); }
    __device__ static unsigned read(odd_byte_var_cview v) { return v.load(); }
};

template <class Owner>
struct array {
    static Owner make(uint8_t value, const odd_place *place)
    {
        Owner owner(length, place);
        owner.assign(std::vector<uint8_t>(length, value));
        return owner;
    }
    static auto view(Owner &owner) { return owner.cview(); }
    template <class View>
    __device__ static unsigned read(View v)
    {
        return v.size() == length ? v[length - 1] : 0;
    }
};

struct mirror : array<odd::byte_mirror> {
    static odd_byte_mirror_cview view(odd::byte_mirror &owner) { return owner.read(ODD_DEVICE); }
};

struct ragged {
    static odd::byte_ragged make(uint8_t value, const odd_place *place)
    {
        odd::byte_ragged owner(1, length, place);
        owner.upload_csr(std::vector<size_t>{0, length}, std::vector<uint8_t>(length, value));
        return owner;
    }
    static odd_byte_ragged_cview view(odd::byte_ragged &owner) { return owner.cview(); }
    __device__ static unsigned read(odd_byte_ragged_cview v) { return v.load(0, length - 1); }
};

template <class Kind, class View>
__global__ void read_after_a_stall(View view, unsigned *seen)
{
    const long long start = clock64();
    while (clock64() - start < 50'000'000) {
    }
    __threadfence_system();
    *seen = Kind::read(view);
}

enum class ending { scope, assignment, scope_after_the_stream };

template <class Kind>
unsigned seen_by_pending_kernel(const odd_place *place, ending how)
{
    odd::u32_var seen(0);
    cudaStream_t other = nullptr;
    CHECK_CUDA(cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking));
    {
        auto owner = Kind::make(42, place);
        const auto view = Kind::view(owner);
        CHECK_CUDA(cudaDeviceSynchronize());
        read_after_a_stall<Kind><<<1, 1, 0, other>>>(view, seen.data());
        CHECK_CUDA(cudaGetLastError());
        if (how == ending::scope_after_the_stream) CHECK_CUDA(cudaStreamDestroy(other));
        if (how == ending::assignment) owner = decltype(owner)();
    }
    // This takes the freed memory, and overwrites it.
    auto successor = Kind::make(7, place);
    Kind::view(successor);
    CHECK_CUDA(cudaDeviceSynchronize());
    if (how != ending::scope_after_the_stream) CHECK_CUDA(cudaStreamDestroy(other));
    return seen.get();
}

template <class Kind>
void run(const char *name)
{
    for (odd_memory_kind memory : {ODD_MEMORY_DEVICE, ODD_MEMORY_DEVICE_PLAIN, ODD_MEMORY_PINNED})
        for (ending how : {ending::scope, ending::assignment, ending::scope_after_the_stream}) {
            const odd_place place = {memory, 0, nullptr};
            const unsigned seen = seen_by_pending_kernel<Kind>(&place, how);
            fprintf(stderr, "%s, memory %d, ending %d: saw %u\n", name, memory, int(how), seen);
            CHECK(seen == 42);
        }
}

} // namespace

int main()
{
    skip_without_gpu();
    run<var>("var");
    run<array<odd::byte_scratch>>("scratch");
    run<array<odd::byte_vector>>("vector");
    run<mirror>("mirror");
    run<ragged>("ragged");
    run<array<odd::byte_list>>("list");

    odd_memory_totals totals = {};
    CHECK(odd_memory_stats(0, &totals) == ODD_OK && totals.in_use == 0);
    CHECK_CUDA(cudaGetLastError());
    return failures != 0;
}
