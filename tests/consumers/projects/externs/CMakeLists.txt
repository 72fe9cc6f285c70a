# A project whose containers hold types that it already had.
cmake_minimum_required(VERSION 3.23)
project(externs LANGUAGES C CXX)
enable_testing()
set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wno-psabi -Werror)

add_library(physics STATIC body.c)
target_include_directories(physics PUBLIC include/physics)

find_package(Cuvette REQUIRED)
cuvette_add_library(world SPEC world.yaml INCLUDE_DIRECTORIES include LINK_LIBRARIES physics)

add_executable(app main.cpp plain.c)
target_link_libraries(app PRIVATE world::world)
