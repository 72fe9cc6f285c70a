// CMakeLists.txt defines the script's path.
#include "contenders/python_peer.h"

#include "harness/cuda.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

python_peer::python_peer(const std::string &package) : package(package)
{
    int to_child[2];
    int from_child[2];
    require(pipe2(to_child, O_CLOEXEC) == 0 && pipe2(from_child, O_CLOEXEC) == 0, "no pipes");
    // A peer that has ended must not end the group.
    std::signal(SIGPIPE, SIG_IGN);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, to_child[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, from_child[1], STDOUT_FILENO);
    const char *const command[] = {"python3", PEER_SCRIPT, package.c_str(), nullptr};
    if (posix_spawnp(
            &child, command[0], &actions, nullptr, const_cast<char *const *>(command), environ))
        child = 0;
    posix_spawn_file_actions_destroy(&actions);
    close(to_child[0]);
    close(from_child[1]);
    requests = fdopen(to_child[1], "w");
    answers = fdopen(from_child[0], "r");
    require(requests && answers, "no streams for the pipes");
}

python_peer::~python_peer()
{
    std::fclose(requests);
    std::fclose(answers);
    if (child != 0) waitpid(child, nullptr, 0);
}

std::string python_peer::ask(const std::string &request, const std::vector<char> &payload)
{
    std::fprintf(requests, "%s\n", request.c_str());
    if (!payload.empty()) std::fwrite(payload.data(), 1, payload.size(), requests);
    std::fflush(requests);
    char line[512] = "";
    const char *answer = std::fgets(line, sizeof line, answers) ? line : "python3 is not running\n";
    if (std::strncmp(answer, "ok", 2) == 0) return answer;
    std::fprintf(stderr, "cuvette_bench: leaving out %s: %s", package.c_str(), answer);
    return "";
}

bool python_peer::take(const void *points, size_t n, size_t point_bytes, double side)
{
    std::vector<char> payload(n * point_bytes);
    copy_and_wait(payload.data(), points, payload.size());
    return !ask("take " + std::to_string(payload.size()) + " " + std::to_string(side), payload)
                .empty();
}

trial python_peer::searching(const std::string &way, size_t neighbours)
{
    if (ask("search " + way).empty()) return nullptr;
    return [this, way, neighbours] {
        double seconds = 0;
        size_t found = 0;
        const std::string answer = ask("search " + way);
        require(std::sscanf(answer.c_str(), "ok %lf %zu", &seconds, &found) == 2, "a peer failed");
        if (found != neighbours)
            throw std::runtime_error(
                package + " found " + std::to_string(found) + " neighbours, and not " +
                std::to_string(neighbours));
        return seconds;
    };
}
