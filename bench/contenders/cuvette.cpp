// Vectors use the C API, whose destroy is ordered on the stream. A C++ owner's destructor waits.
#include "contenders/contender.h"
#include "harness/library.h"
#include "harness/pattern.h"

namespace {

class cuvette_vector final : public growing_vector {
public:
    ~cuvette_vector() override { bench_words_destroy(&vector, stream()); }
    void reserve(size_t n) override { check(bench_words_reserve(&vector, n, stream())); }
    const uint32_t *data() const override { return bench_words_data(&vector); }
    size_t size() const override { return bench_words_size(&vector); }

    void append(const uint32_t *words, size_t n) override
    {
        check(bench_words_append(&vector, words, n, stream()));
    }

private:
    bench_words vector = BENCH_INIT;
};

class cuvette_scalar final : public device_scalar {
public:
    uint32_t launch_and_get(uint32_t value) override
    {
        launch_store(scalar.data(), value, stream());
        return scalar.get(stream());
    }

private:
    bench::scalar scalar = bench::scalar(0, nullptr, stream());
};

class cuvette_contender final : public contender {
public:
    std::string name() const override { return "Cuvette"; }

    void create_and_destroy(size_t n, const std::function<void(uint32_t *)> &use) override
    {
        bench_words vector = BENCH_INIT;
        check(bench_words_create(&vector, n, nullptr, stream()));
        use(bench_words_data(&vector));
        check(bench_words_destroy(&vector, stream()));
    }
    std::unique_ptr<growing_vector> new_vector() override
    {
        return std::make_unique<cuvette_vector>();
    }
    std::unique_ptr<device_scalar> new_scalar() override
    {
        return std::make_unique<cuvette_scalar>();
    }
    void trim() override { check(bench_trim()); }
};

} // namespace

std::unique_ptr<contender> new_cuvette()
{
    return std::make_unique<cuvette_contender>();
}
