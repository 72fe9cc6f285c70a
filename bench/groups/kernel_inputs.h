// What the kernels' groups work on: small whole numbers, so that every result is exact.
#pragma once

#include "harness/cuda.h"

constexpr unsigned kernel_log_sizes[] = {14, 20, 28};
constexpr float scale = 2;

__host__ __device__ inline float input_at(size_t i)
{
    return float(i % 8);
}

inline double sum_of_squares(size_t n)
{
    return double(n / 8 * 140);
}

// How many calls over n elements are long enough to time.
inline unsigned calls_for(size_t n)
{
    return n <= (size_t(1) << 20) ? 100 : 1;
}

inline std::string floats_text(unsigned log_n)
{
    return "2^" + std::to_string(log_n) + " floats";
}
