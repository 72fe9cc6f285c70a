# A project that settles its architectures and enables CUDA only after adding the library.
cmake_minimum_required(VERSION 3.23)
project(cuda_later LANGUAGES CXX)

add_subdirectory("../third party/sim" sim)

if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
    set(CMAKE_CUDA_ARCHITECTURES 80)
endif()
enable_language(CUDA)

add_executable(app ../main.cu)
target_link_libraries(app PRIVATE sim::sim)
