// What every CUDA example needs: launch arithmetic, error checks, streams and an exit status.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

constexpr unsigned block_size = 256;

inline unsigned blocks_for(size_t threads)
{
    return unsigned(std::max<size_t>(1, (threads + block_size - 1) / block_size));
}

__device__ inline size_t thread_index()
{
    return size_t(blockIdx.x) * blockDim.x + threadIdx.x;
}

__device__ inline size_t thread_count()
{
    return size_t(gridDim.x) * blockDim.x;
}

#define CUDA_CHECK(call) check_cuda(call, #call, __LINE__)

inline void check_cuda(cudaError_t error, const char *call, int line)
{
    if (error == cudaSuccess) return;
    throw std::runtime_error(
        "line " + std::to_string(line) + ": " + call + ": " + cudaGetErrorString(error));
}

class Stream {
public:
    Stream() { CUDA_CHECK(cudaStreamCreate(&stream_)); }
    Stream(const Stream &) = delete;
    Stream &operator=(const Stream &) = delete;
    ~Stream() { cudaStreamDestroy(stream_); }
    operator cudaStream_t() const { return stream_; }

private:
    cudaStream_t stream_ = nullptr;
};

// Throws at the first difference.
template <class T, class Same = std::equal_to<T>>
void expect_same(
    const std::string &what, const std::vector<T> &found, const std::vector<T> &expected,
    Same same = {})
{
    if (found.size() != expected.size())
        throw std::runtime_error(
            what + ": there are " + std::to_string(found.size()) +
            ", and the serial reference has " + std::to_string(expected.size()));
    const auto wrong = std::mismatch(found.begin(), found.end(), expected.begin(), same).first;
    if (wrong != found.end())
        throw std::runtime_error(
            what + ": number " + std::to_string(wrong - found.begin()) +
            " differs from the serial reference");
    std::printf("%s: all %zu match the serial reference\n", what.c_str(), found.size());
}

// Without a GPU, ends the program with the status that CTest counts as skipped.
inline void require_gpu()
{
    int count = 0;
    const cudaError_t error = cudaGetDeviceCount(&count);
    if (error == cudaErrorNoDevice || error == cudaErrorInsufficientDriver ||
        error == cudaErrorStubLibrary) {
        std::fprintf(stderr, "skipped, for want of a GPU: %s\n", cudaGetErrorString(error));
        std::exit(77);
    }
    CUDA_CHECK(error);
}

template <class Example>
int exit_status_of(const char *program, Example example)
{
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    try {
        example();
        return EXIT_SUCCESS;
    } catch (const std::exception &error) {
        std::fprintf(stderr, "%s: %s\n", program, error.what());
        return EXIT_FAILURE;
    }
}

// The main function of an example that takes one file, or a null path for none.
inline int run_example(int argc, char **argv, void (*example)(const char *path))
{
    if (argc > 2 || (argc == 2 && argv[1][0] == '-')) {
        std::fprintf(stderr, "usage: %s [FILE]\n", argv[0]);
        return 2;
    }
    return exit_status_of(argv[0], [&] { example(argc == 2 ? argv[1] : nullptr); });
}
