#include "contenders/contender.h"
#include "harness/pattern.h"

#include <rmm/device_scalar.hpp>
#include <rmm/device_uvector.hpp>
#include <rmm/mr/cuda_async_memory_resource.hpp>
#include <rmm/mr/cuda_memory_resource.hpp>
#include <rmm/mr/pool_memory_resource.hpp>
#include <rmm/version_config.hpp>

#include <algorithm>
#include <type_traits>

namespace {

class rmm_vector final : public growing_vector {
public:
    explicit rmm_vector(rmm::device_async_resource_ref resource) : vector(0, stream(), resource) {}
    void reserve(size_t n) override { vector.reserve(n, stream()); }
    const uint32_t *data() const override { return vector.data(); }
    size_t size() const override { return vector.size(); }

    // RMM grows to an exact fit, so its users double the capacity themselves.
    void append(const uint32_t *words, size_t n) override
    {
        const size_t end = vector.size();
        if (end + n > vector.capacity()) reserve(std::max(end + n, 2 * vector.capacity()));
        vector.resize(end + n, stream());
        queue_copy(vector.data() + end, words, n * sizeof *words);
    }

private:
    rmm::device_uvector<uint32_t> vector;
};

class rmm_scalar final : public device_scalar {
public:
    explicit rmm_scalar(rmm::device_async_resource_ref resource) : scalar(stream(), resource) {}

    uint32_t launch_and_get(uint32_t value) override
    {
        launch_store(scalar.data(), value, stream());
        return scalar.value(stream());
    }

private:
    rmm::device_scalar<uint32_t> scalar;
};

template <class Resource>
class rmm_contender final : public contender {
public:
    rmm_contender(const char *label, Resource resource) : label(label), resource(resource) {}
    std::string name() const override { return label; }

    void create_and_destroy(size_t n, const std::function<void(uint32_t *)> &use) override
    {
        rmm::device_uvector<uint32_t> vector(n, stream(), resource);
        use(vector.data());
    }
    std::unique_ptr<growing_vector> new_vector() override
    {
        return std::make_unique<rmm_vector>(resource);
    }
    std::unique_ptr<device_scalar> new_scalar() override
    {
        return std::make_unique<rmm_scalar>(resource);
    }
    // Of these resources, only the async one can give memory back.
    void trim() override
    {
        if constexpr (std::is_same_v<Resource, rmm::mr::cuda_async_memory_resource>) {
            CHECK_CUDA(cudaDeviceSynchronize());
            CHECK_CUDA(cudaMemPoolTrimTo(resource.pool_handle(), 0));
        }
    }

private:
    const char *label;
    Resource resource;
};

template <class Resource>
std::unique_ptr<contender> over(const char *label, Resource resource)
{
    return std::make_unique<rmm_contender<Resource>>(label, resource);
}

} // namespace

std::unique_ptr<contender> new_rmm(rmm_resource resource)
{
    using namespace rmm::mr;
    if (resource == rmm_resource::async) return over("RMM async", cuda_async_memory_resource());
    if (resource == rmm_resource::plain) return over("RMM cudaMalloc", cuda_memory_resource());
    return over("RMM pool", pool_memory_resource(cuda_memory_resource(), 256 * MiB));
}

std::string rmm_version()
{
    return "RMM " + std::to_string(RMM_VERSION_MAJOR) + "." + std::to_string(RMM_VERSION_MINOR);
}
