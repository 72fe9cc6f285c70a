# A typical CUDA code base: no C, and settings of its own that the library must live with.
cmake_minimum_required(VERSION 3.23)
project(cuda_first LANGUAGES CXX CUDA)
set(CMAKE_CUDA_STANDARD 17)
set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)
set(CMAKE_CUDA_RUNTIME_LIBRARY Shared)
string(APPEND CMAKE_CUDA_FLAGS " --default-stream per-thread")

add_subdirectory("../third party/sim" sim)

add_executable(app ../main.cu)
target_link_libraries(app PRIVATE sim::sim)
