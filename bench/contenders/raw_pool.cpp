#include "contenders/contender.h"
#include "harness/pattern.h"

#include <algorithm>

namespace {

struct free_on_stream {
    void operator()(uint32_t *words) const { cudaFreeAsync(words, stream()); }
};

using pooled_words = std::unique_ptr<uint32_t, free_on_stream>;

pooled_words allocate(cudaMemPool_t pool, size_t n)
{
    void *words = nullptr;
    CHECK_CUDA(cudaMallocFromPoolAsync(&words, n * sizeof(uint32_t), pool, stream()));
    return pooled_words(static_cast<uint32_t *>(words));
}

class raw_vector final : public growing_vector {
public:
    explicit raw_vector(cudaMemPool_t pool) : pool(pool) {}
    const uint32_t *data() const override { return storage.get(); }
    size_t size() const override { return used; }

    void reserve(size_t n) override
    {
        if (n <= capacity) return;
        pooled_words larger = allocate(pool, n);
        if (used > 0) queue_copy(larger.get(), storage.get(), used * sizeof(uint32_t));
        storage = std::move(larger);
        capacity = n;
    }
    void append(const uint32_t *words, size_t n) override
    {
        if (used + n > capacity) reserve(std::max(used + n, 2 * capacity));
        queue_copy(storage.get() + used, words, n * sizeof *words);
        used += n;
    }

private:
    cudaMemPool_t pool;
    pooled_words storage;
    size_t used = 0, capacity = 0;
};

// It reads through pinned memory, which is as fast as a copy gets.
class raw_scalar final : public device_scalar {
public:
    explicit raw_scalar(cudaMemPool_t pool) : word(allocate(pool, 1)) {}

    uint32_t launch_and_get(uint32_t value) override
    {
        launch_store(word.get(), value, stream());
        copy_and_wait(landing.get(), word.get(), sizeof value);
        return landing[0];
    }

private:
    pooled_words word;
    buffer<uint32_t> landing = host_buffer(host_memory::pinned, 1);
};

class raw_pool final : public contender {
public:
    raw_pool()
    {
        cudaMemPoolProps properties = {};
        properties.allocType = cudaMemAllocationTypePinned;
        properties.location.type = cudaMemLocationTypeDevice;
        CHECK_CUDA(cudaGetDevice(&properties.location.id));
        CHECK_CUDA(cudaMemPoolCreate(&pool, &properties));
        uint64_t everything = UINT64_MAX;
        CHECK_CUDA(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &everything));
    }
    ~raw_pool() override { cudaMemPoolDestroy(pool); }
    std::string name() const override { return "raw cudaMallocFromPoolAsync"; }

    void create_and_destroy(size_t n, const std::function<void(uint32_t *)> &use) override
    {
        use(allocate(pool, n).get());
    }
    std::unique_ptr<growing_vector> new_vector() override
    {
        return std::make_unique<raw_vector>(pool);
    }
    std::unique_ptr<device_scalar> new_scalar() override
    {
        return std::make_unique<raw_scalar>(pool);
    }
    void trim() override
    {
        CHECK_CUDA(cudaDeviceSynchronize());
        CHECK_CUDA(cudaMemPoolTrimTo(pool, 0));
    }

private:
    cudaMemPool_t pool = nullptr;
};

} // namespace

std::unique_ptr<contender> new_raw_pool()
{
    return std::make_unique<raw_pool>();
}
