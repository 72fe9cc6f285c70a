// The examples' file readers and serial references, on inputs small enough to work out on paper.
#include "../support/serial.hpp"

#include <cstdio>
#include <cstdlib>

static int failures = 0;

#define EXPECT(...) expect(__VA_ARGS__, #__VA_ARGS__, __LINE__)

static void expect(bool holds, const char *condition, int line)
{
    if (holds) return;
    std::fprintf(stderr, "line %d: expected %s\n", line, condition);
    failures++;
}

// CTest runs this program in its build folder.
static std::string file_with(const std::string &text)
{
    std::ofstream("input.txt", std::ios::binary) << text;
    return "input.txt";
}

template <class Read>
static void expect_error(Read read, const std::string &path, const std::string &expected)
{
    std::string message = "no error";
    try {
        read(path);
    } catch (const std::runtime_error &error) {
        message = error.what();
    }
    if (message.find(path + expected) == 0) return;
    std::fprintf(stderr, "expected \"%s\", got \"%s\"\n", expected.c_str(), message.c_str());
    failures++;
}

static void test_edge_lists()
{
    const Graph graph = read_edge_list(file_with("\xEF\xBB\xBF# a comment\r\n% another\r\n\r\n"
                                                 "5\t7 0.5\r\n7 5\r\n7 9000000000 # far\r\n8 8"));
    EXPECT(graph.labels == std::vector<uint64_t>{5, 7, 8, 9000000000});
    EXPECT(graph.offsets == std::vector<size_t>{0, 1, 3, 4, 5});
    EXPECT(graph.neighbours == std::vector<uint32_t>{1, 0, 3, 2, 1});
    EXPECT(graph.edges == 3);
    EXPECT(serial::search(graph, 0) == std::vector<int32_t>{0, 1, -1, 2});

    expect_error(read_edge_list, file_with("0 1\n2\n"), ":2: an edge needs two vertices");
    expect_error(read_edge_list, file_with("0 -1\n"), ":1: '-1' is not a vertex");
    expect_error(read_edge_list, file_with("0 1.5\n"), ":1: '1.5' is not a vertex");
    expect_error(
        read_edge_list, file_with("0 18446744073709551616\n"), ":1: '18446744073709551616'");
    expect_error(read_edge_list, file_with("# nothing\n"), ": there are no edges");
    expect_error(read_edge_list, "absent.txt", ": No such file");
    expect_error(read_edge_list, ".", ": Is a directory");
}

// On a path of three, the middle has m = 0.05 + 0.85 (1 - m).
static void test_page_rank()
{
    host_graph path;
    graph_error error;
    if (!graph_read(&path, file_with("0 1\n1 2\n").c_str(), &error))
        throw std::runtime_error(error.message);
    double *ranks = graph_page_rank(&path, 0.85, 1e-12, 200);
    EXPECT(std::fabs(ranks[1] - 0.9 / 1.85) < 1e-11);
    EXPECT(std::fabs(ranks[0] + ranks[1] + ranks[2] - 1) < 1e-11);
    std::free(ranks);
    graph_free(&path);
}

static void test_meshes()
{
    const Mesh mesh = read_obj(file_with(
        "# a square, and a triangle above it\r\nmtllib a.mtl\r\no square\r\n"
        "v 0 0 1e-60\r\nv +1 0 0 1\r\nv 1 1 0\r\nv 0 1 0\r\nvt 0 0\r\nvn 0 0 1\r\n"
        "f 1/1/1 2//1 3/1 4 \r\nv 0 0 5\r\nv 1 0 5\r\nv 0 1 5.0e0\r\nf -3 -2 -1 # relative"));
    EXPECT(mesh.positions.size() == 7 && mesh.positions[1].x == 1 && mesh.positions[6].z == 5);
    EXPECT(
        serial::triangles_around(mesh) ==
        std::vector<std::vector<uint32_t>>{{0, 1}, {0}, {0, 1}, {1}, {2}, {2}, {2}});
    EXPECT(serial::overlapping_pairs(mesh) == std::vector<serial::Pair>{{0, 1}});

    const std::string three = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
    expect_error(read_obj, file_with(three + "f 1 2 4\n"), ":4: there is no vertex 4 among the 3");
    expect_error(read_obj, file_with(three + "f 0 1 2\n"), ":4: there is no vertex 0");
    expect_error(read_obj, file_with(three + "f 1 2 -4\n"), ":4: there is no vertex -4");
    expect_error(read_obj, file_with(three + "f 1 2\n"), ":4: a face needs three corners");
    expect_error(read_obj, file_with(three + "f 1 2 c\n"), ":4: 'c' is not a vertex number");
    expect_error(read_obj, file_with(three), ": there are no faces");
    expect_error(read_obj, file_with("v 0 0\n"), ":1: a vertex needs three coordinates");
    expect_error(read_obj, file_with("v 0 0,5 0\n"), ":1: '0,5' is not a coordinate");
    expect_error(read_obj, file_with("v 0 nan 0\n"), ":1: 'nan' is not a finite float");
}

// Two triangles' boxes meet exactly when they would if each pair were the whole mesh.
static void test_sweep_misses_nothing()
{
    const Mesh torus = random_torus(12, 6);
    std::vector<serial::Pair> expected;
    for (uint32_t a = 0; a < torus.triangles.size(); a++) {
        for (uint32_t b = a + 1; b < torus.triangles.size(); b++) {
            const Mesh two{torus.positions, {torus.triangles[a], torus.triangles[b]}};
            if (!serial::overlapping_pairs(two).empty()) expected.emplace_back(a, b);
        }
    }
    EXPECT(expected.size() >= 3 * torus.triangles.size() / 2);
    EXPECT(serial::overlapping_pairs(torus) == expected);
}

int main()
{
    try {
        test_edge_lists();
        test_page_rank();
        test_meshes();
        test_sweep_misses_nothing();
    } catch (const std::exception &error) {
        std::fprintf(stderr, "%s\n", error.what());
        failures++;
    }
    std::remove("input.txt");
    return failures == 0 ? 0 : 1;
}
