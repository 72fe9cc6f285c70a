#include "contenders/contender.h"
#include "harness/pattern.h"

#include <cub/device/device_select.cuh>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/fill.h>
#include <thrust/version.h>

#include <cstring>

namespace {

class thrust_vector final : public growing_vector {
public:
    void reserve(size_t n) override { vector.reserve(n); }
    const uint32_t *data() const override { return vector.data().get(); }
    size_t size() const override { return vector.size(); }

    // Both ways double the capacity. The first waits only when it does, but needs Thrust 3.1.
    void append(const uint32_t *words, size_t n) override
    {
#if THRUST_VERSION >= 300100
        const size_t end = vector.size();
        vector.resize(end + n, thrust::no_init);
        queue_copy(vector.data().get() + end, words, n * sizeof *words);
#else
        const thrust::device_ptr<const uint32_t> first(words);
        vector.insert(vector.end(), first, first + n);
#endif
    }

private:
    thrust::device_vector<uint32_t> vector;
};

class thrust_scalar final : public device_scalar {
public:
    uint32_t launch_and_get(uint32_t value) override
    {
        launch_store(vector.data().get(), value, cudaStreamLegacy);
        return vector[0];
    }

private:
    thrust::device_vector<uint32_t> vector = thrust::device_vector<uint32_t>(1);
};

class thrust_contender final : public contender {
public:
    std::string name() const override { return "Thrust"; }

    // reserve spares it the kernel that would zero the elements.
    void create_and_destroy(size_t n, const std::function<void(uint32_t *)> &use) override
    {
        thrust::device_vector<uint32_t> vector;
        vector.reserve(n);
        use(vector.data().get());
    }
    std::unique_ptr<growing_vector> new_vector() override
    {
        return std::make_unique<thrust_vector>();
    }
    std::unique_ptr<device_scalar> new_scalar() override
    {
        return std::make_unique<thrust_scalar>();
    }
};

struct particle {
    float3 position, velocity;
    float mass;
    uint32_t id;
};

template <class T>
void fill_with(void *data, size_t n, const void *element)
{
    T value;
    std::memcpy(&value, element, sizeof value);
    thrust::fill_n(thrust::cuda::par_nosync.on(stream()), static_cast<T *>(data), n, value);
}

struct is_odd {
    __device__ bool operator()(uint32_t word) const { return word % 2 != 0; }
};

} // namespace

std::unique_ptr<contender> new_thrust()
{
    return std::make_unique<thrust_contender>();
}

std::string thrust_version()
{
    return "Thrust and CUB " + std::to_string(THRUST_MAJOR_VERSION) + "." +
        std::to_string(THRUST_MINOR_VERSION);
}

void thrust_fill(void *data, size_t n, const void *element, size_t size)
{
    switch (size) {
    case sizeof(uchar3):
        return fill_with<uchar3>(data, n, element);
    case sizeof(uint32_t):
        return fill_with<uint32_t>(data, n, element);
    case sizeof(float3):
        return fill_with<float3>(data, n, element);
    case sizeof(particle):
        return fill_with<particle>(data, n, element);
    default:
        throw std::logic_error("thrust_fill has no element of " + std::to_string(size) + " bytes");
    }
}

void cub_select_odd(
    void *workspace, size_t &workspace_bytes, const uint32_t *words, size_t n, uint32_t *kept,
    unsigned *count)
{
    CHECK_CUDA(cub::DeviceSelect::If(
        workspace, workspace_bytes, words, kept, count, int64_t(n), is_odd(), stream()));
}
