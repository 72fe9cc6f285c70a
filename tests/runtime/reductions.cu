// A var's reduce_ accessors, from warps that are split in many ways. Every value is a small whole
// number, so that even the reals' results are exact.
#include "checks.h"
#include "gpu.hpp"

#include <odd/f32_var.h>
#include <odd/f64_var.h>
#include <odd/i32_var.h>
#include <odd/i64_var.h>
#include <odd/u32_var.h>
#include <odd/u64_var.h>
#include <type_traits>
#include <vector>

namespace {

constexpr unsigned blocks = 64;
constexpr unsigned most_threads = 256;
// Enough for every thread to have a var of its own.
constexpr size_t slots = size_t(blocks) * most_threads;

__host__ __device__ uint32_t scramble(uint32_t x)
{
    x = (x + 1) * 0x9e3779b1U;
    x = (x ^ (x >> 15)) * 0x85ebca6bU;
    return x ^ (x >> 13);
}

struct split {
    // The lanes that call at all.
    uint32_t lanes;
    // Unless this is 0, a thread makes up to so many calls, in one of two branches, and not one.
    unsigned uneven;
    // How many vars a warp's threads choose from, and whether all warps have the same.
    unsigned vars;
    bool shared;

    __host__ __device__ unsigned calls(unsigned block, unsigned thread) const
    {
        if (!(lanes >> thread % 32 & 1)) return 0;
        return uneven ? scramble(block * most_threads + thread) % (uneven + 1) : 1;
    }
    __host__ __device__ size_t slot(unsigned t, unsigned call) const
    {
        return (shared ? 0 : t / 32 * 32) + (vars == 32 ? t : scramble(5 * t + call) >> 8) % vars;
    }
};

// A 64-bit integer differs in both halves. As unsigned numbers, the negative ones make sums wrap.
template <class T>
__host__ __device__ T value_of(unsigned t, unsigned call)
{
    const long long small = (long long)(scramble(7 * t + call) % 201) - 100;
    return T(std::is_integral<T>::value && sizeof(T) == 8 ? small * 0x200000001LL : small);
}

template <class View, class T>
__global__ void reduce(T *results, split how)
{
    const unsigned t = blockIdx.x * most_threads + threadIdx.x;
    for (unsigned call = 0; call < how.calls(blockIdx.x, threadIdx.x); call++) {
        T *const mine = results + how.slot(t, call);
        const View sum = {mine}, least = {mine + slots}, greatest = {mine + 2 * slots};
        const T x = value_of<T>(t, call);
        if (how.uneven && t % 3 == 0) {
            sum.reduce_add(x);
            least.reduce_min(x);
            greatest.reduce_max(x);
        } else {
            greatest.reduce_max(x);
            least.reduce_min(x);
            sum.reduce_add(x);
        }
    }
}

template <class View, class T>
void check_split(T *results, split how, unsigned threads)
{
    std::vector<T> expected(3 * slots), found(3 * slots);
    const size_t bytes = expected.size() * sizeof(T);
    for (size_t slot = 0; slot < slots; slot++) {
        expected[slots + slot] = T(90);
        expected[2 * slots + slot] = T(-90);
        if (std::is_unsigned<T>::value)
            std::swap(expected[slots + slot], expected[2 * slots + slot]);
    }
    CUDA(cudaMemcpy(results, expected.data(), bytes, cudaMemcpyDefault));
    reduce<View><<<blocks, threads>>>(results, how);
    CUDA(cudaGetLastError());
    CUDA(cudaMemcpy(found.data(), results, bytes, cudaMemcpyDefault));

    for (unsigned block = 0; block < blocks; block++) {
        for (unsigned thread = 0; thread < threads; thread++) {
            const unsigned t = block * most_threads + thread;
            for (unsigned call = 0; call < how.calls(block, thread); call++) {
                T *const mine = &expected[how.slot(t, call)];
                const T x = value_of<T>(t, call);
                mine[0] += x;
                if (x < mine[slots]) mine[slots] = x;
                if (x > mine[2 * slots]) mine[2 * slots] = x;
            }
        }
    }
    cr_assert(
        found == expected, "lanes %08x, uneven %u, %u vars, shared %d, blocks of %u", how.lanes,
        how.uneven, how.vars, how.shared, threads);
}

template <class View, class T>
void check_splits()
{
    T *results = nullptr;
    CUDA(cudaMalloc(&results, 3 * slots * sizeof(T)));
    for (uint32_t lanes : {~0U, 0x80000000U, 0xfffffffeU, 0xaaaaaaaaU, 0x80000001U, 0x2c6f19d4U})
        for (unsigned uneven : {0U, 3U})
            for (unsigned vars : {1U, 2U, 5U, 32U})
                for (bool shared : {false, true})
                    for (unsigned threads : {45U, most_threads})
                        check_split<View>(results, {lanes, uneven, vars, shared}, threads);
    // In long loops, the lanes of a warp come to be in different calls.
    for (unsigned vars : {1U, 5U, 31U})
        check_split<View>(results, {~0U, 400, vars, false}, most_threads);
    CUDA(cudaFree(results));
}

} // namespace

Test(reductions, of_integers)
{
    check_splits<odd_i32_var_view, int32_t>();
    check_splits<odd_u32_var_view, uint32_t>();
    check_splits<odd_i64_var_view, int64_t>();
    check_splits<odd_u64_var_view, uint64_t>();
}

Test(reductions, of_reals)
{
    check_splits<odd_f32_var_view, float>();
    check_splits<odd_f64_var_view, double>();
}
