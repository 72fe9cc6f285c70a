// NVRTC compiles every accessor of a packed and of a tagged table. It needs no GPU.
#include <nvrtc.h>

#include <cstdio>
#include <string>

static const char *const source = R"(
#include <tab.h>
#include <cooperative_groups.h>

template <class View, class Key, class Value>
__device__ size_t use(View view, Key key, Value value)
{
    return view.insert(key, value) + view.add(key, value) + view.as_cview().find(key, &value) +
        view.contains(key) + view.erase(key) + view.size() + view.capacity();
}

extern "C" __global__ void kernel(
    tab_narrow_view narrow, tab_voxels_view voxels, tab_ids_view ids, size_t *out)
{
    *out = use(narrow, tab_gappy{1, 2}, int16_t(3)) + use(voxels, tab_int3{1, 2, 3}, 1.0F) +
        (tab_ids_view_insert(ids, 5) == TAB_FULL);
}
)";

// The arguments are NVRTC's options.
int main(int argc, char **argv)
{
    nvrtcProgram program = nullptr;
    if (nvrtcCreateProgram(&program, source, "kernel.cu", 0, nullptr, nullptr) != NVRTC_SUCCESS)
        return 1;
    const nvrtcResult result = nvrtcCompileProgram(program, argc - 1, argv + 1);
    size_t length = 0;
    nvrtcGetProgramLogSize(program, &length);
    std::string log(length, '\0');
    nvrtcGetProgramLog(program, log.data());
    nvrtcDestroyProgram(&program);
    std::printf("%s\n%s", nvrtcGetErrorString(result), log.c_str());
    return result == NVRTC_SUCCESS && length <= 1 ? 0 : 1;
}
