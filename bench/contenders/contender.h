// The same few operations on words, by each library. Every peer has one source file, which keeps
// its headers out of the rest.
#pragma once

#include "harness/cuda.h"

#include <functional>

class growing_vector {
public:
    virtual ~growing_vector() = default;
    virtual void reserve(size_t n) = 0;
    // `words` is device memory.
    virtual void append(const uint32_t *words, size_t n) = 0;
    virtual const uint32_t *data() const = 0;
    virtual size_t size() const = 0;
};

class device_scalar {
public:
    virtual ~device_scalar() = default;
    // Launches a kernel that stores the value, and reads it back.
    virtual uint32_t launch_and_get(uint32_t value) = 0;
};

class contender {
public:
    virtual ~contender() = default;
    virtual std::string name() const = 0;
    // Creates n uninitialized words, lends them to `use`, and destroys them.
    virtual void create_and_destroy(size_t n, const std::function<void(uint32_t *)> &use) = 0;
    virtual std::unique_ptr<growing_vector> new_vector() = 0;
    virtual std::unique_ptr<device_scalar> new_scalar() = 0;
    // Gives cached memory back to the driver.
    virtual void trim() {}
};

std::unique_ptr<contender> new_cuvette();
std::unique_ptr<contender> new_thrust();
// The calls that RMM's async resource wraps, on a pool that keeps its memory.
std::unique_ptr<contender> new_raw_pool();

enum class rmm_resource { async, pool, plain };
// Null in a build without RMM.
std::unique_ptr<contender> new_rmm(rmm_resource resource);

std::string thrust_version();
std::string rmm_version();

// thrust::fill on stream(), for elements of 3, 4, 12 or 32 bytes.
void thrust_fill(void *data, size_t n, const void *element, size_t size);

// cub::DeviceSelect::If on stream(), keeping the odd words. With no workspace, it only sets
// workspace_bytes.
void cub_select_odd(
    void *workspace, size_t &workspace_bytes, const uint32_t *words, size_t n, uint32_t *kept,
    unsigned *count);
