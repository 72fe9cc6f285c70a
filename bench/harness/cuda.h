// Checked CUDA calls and owned buffers. It needs no generated header, so the peers' slow files
// are not compiled again when the library changes.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>

constexpr size_t KiB = size_t(1) << 10;
constexpr size_t MiB = size_t(1) << 20;
constexpr size_t GiB = size_t(1) << 30;

inline void check_cuda(cudaError_t error, const char *call)
{
    if (error != cudaSuccess)
        throw std::runtime_error(std::string(call) + ": " + cudaGetErrorString(error));
}

#define CHECK_CUDA(call) check_cuda(call, #call)

inline void require(bool holds, const char *otherwise)
{
    if (!holds) throw std::runtime_error(otherwise);
}

// The stream for all work. It orders itself against the legacy stream, which Thrust uses.
inline cudaStream_t stream()
{
    static const cudaStream_t only = [] {
        cudaStream_t created = nullptr;
        CHECK_CUDA(cudaStreamCreate(&created));
        return created;
    }();
    return only;
}

inline void queue_copy(void *dst, const void *src, size_t bytes)
{
    CHECK_CUDA(cudaMemcpyAsync(dst, src, bytes, cudaMemcpyDefault, stream()));
}

inline void copy_and_wait(void *dst, const void *src, size_t bytes)
{
    queue_copy(dst, src, bytes);
    CHECK_CUDA(cudaStreamSynchronize(stream()));
}

template <class T>
T read_back(const T *device)
{
    T value;
    copy_and_wait(&value, device, sizeof value);
    return value;
}

// Spoils an output, so that an earlier run's result cannot pass for this one's.
inline void poison(void *device, size_t bytes)
{
    CHECK_CUDA(cudaMemsetAsync(device, 0xa5, bytes, stream()));
}

inline unsigned blocks_for(size_t n, size_t per_block)
{
    return unsigned((n + per_block - 1) / per_block);
}

struct card_memory {
    size_t free = 0, total = 0;
    card_memory() { CHECK_CUDA(cudaMemGetInfo(&free, &total)); }
};

template <class T>
using buffer = std::unique_ptr<T[], void (*)(T *)>;

template <class T = uint32_t>
buffer<T> device_buffer(size_t n)
{
    void *data = nullptr;
    CHECK_CUDA(cudaMalloc(&data, n * sizeof(T)));
    return {static_cast<T *>(data), [](T *old) { cudaFree(old); }};
}

enum class host_memory { pageable, pinned };

inline std::string name_of(host_memory memory)
{
    return memory == host_memory::pinned ? "pinned" : "pageable";
}

inline buffer<uint32_t> host_buffer(host_memory memory, size_t n)
{
    if (memory == host_memory::pageable)
        return {new uint32_t[n], [](uint32_t *old) { delete[] old; }};
    void *data = nullptr;
    CHECK_CUDA(cudaMallocHost(&data, n * sizeof(uint32_t)));
    return {static_cast<uint32_t *>(data), [](uint32_t *old) { cudaFreeHost(old); }};
}
