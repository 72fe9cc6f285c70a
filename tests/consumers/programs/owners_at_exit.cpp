// Owners that are function statics end silently, before or after CUDA itself has shut down.
#include "check.h"

#include <odd.hpp>

#include <vector>

namespace {

struct one_of_each {
    odd::byte_var var;
    odd::byte_scratch scratch;
    odd::rgb_soa_vector vector;
    odd::byte_mirror mirror;
    odd::byte_ragged ragged;
    odd::byte_list list;

    void allocate(odd_memory_kind memory)
    {
        const odd_place place = {memory, 0, nullptr};
        var = odd::byte_var(7, &place);
        scratch = odd::byte_scratch(1000, &place);
        vector = odd::rgb_soa_vector(1000, &place);
        mirror = odd::byte_mirror(1000, &place);
        ragged = odd::byte_ragged(10, 10, &place);
        list = odd::byte_list(1000, &place);
        CHECK(var.get() == 7);

        // This leaves work pending at exit.
        vector.zero();
        mirror.overwrite(ODD_HOST)[0] = 1;
        mirror.read(ODD_DEVICE);
    }
};

struct in_every_memory {
    one_of_each pooled, plain, pinned, host;
    odd::byte_vector grown;

    void allocate()
    {
        pooled.allocate(ODD_MEMORY_DEVICE);
        plain.allocate(ODD_MEMORY_DEVICE_PLAIN);
        pinned.allocate(ODD_MEMORY_PINNED);
        host.allocate(ODD_MEMORY_HOST);

        // Large enough for staging threads and for growth in place.
        odd_tuning tuning = odd_get_tuning();
        tuning.grow_in_place_bytes = tuning.staging_bytes = 1 << 20;
        CHECK(odd_set_tuning(&tuning) == ODD_OK);
        const std::vector<uint8_t> piece(4 << 20, 9);
        for (int i = 0; i < 3; i++) grown.append(piece);
        CHECK(grown.get(grown.size() - 1) == 9);
    }
};

// Statics end in reverse order, so this one outlives CUDA and the next does not.
in_every_memory &made_before_cuda()
{
    static in_every_memory owners;
    return owners;
}

in_every_memory &made_after_cuda()
{
    static in_every_memory owners;
    return owners;
}

} // namespace

int main() // NOLINT(bugprone-exception-escape): that fails the test, and says why
{
    made_before_cuda();
    skip_without_gpu();
    made_before_cuda().allocate();
    made_after_cuda().allocate();
    return failures != 0;
}
