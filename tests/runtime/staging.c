/* Transfers through the staging threads, and separate containers used at once. */
#define _GNU_SOURCE /* NOLINT: for sched_setaffinity */
#include "checks.h"

#include <dirent.h>
#include <odd/i32_var.h>
#include <odd/rgb_soa_vector.h>
#include <odd/rgb_vector.h>
#include <pthread.h>
#include <sched.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static void stage_everything(size_t threads)
{
    odd_tuning tuning = odd_get_tuning();
    tuning.staging_bytes = 1;
    tuning.staging_threads = threads;
    tuning.grow_in_place_bytes = 4096;
    OK(odd_set_tuning(&tuning));
}

static size_t threads_running(void)
{
    /* A thread that has been joined may stay listed for a moment. */
    nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
    DIR *tasks = opendir("/proc/self/task");
    size_t count = 0;
    cr_assert(tasks != NULL);
    while (readdir(tasks)) count++;
    closedir(tasks);
    return count;
}

/* Whole elements, columns and one field, there and back. It asserts nothing: threads call it. */
static bool round_trip(size_t n, odd_stream stream)
{
    const size_t bytes = n * sizeof(odd_rgb);
    uint8_t *want = pattern(bytes + 1, n);
    uint8_t *got = pattern(bytes + 1, n + 1);
    const odd_rgb *unaligned = (const odd_rgb *)(want + 1);
    odd_rgb_vector whole = ODD_INIT;
    odd_rgb_soa_vector split = ODD_INIT;

    bool same = odd_rgb_vector_append(&whole, unaligned, n, stream) == ODD_OK &&
        odd_rgb_vector_download(&whole, 0, (odd_rgb *)got, n, stream) == ODD_OK &&
        memcmp(got, unaligned, bytes) == 0;
    memset(got, 0, bytes);
    same = same && odd_rgb_soa_vector_append(&split, unaligned, n, stream) == ODD_OK &&
        odd_rgb_soa_vector_download(&split, 0, (odd_rgb *)got, n, stream) == ODD_OK &&
        memcmp(got, unaligned, bytes) == 0;
    same = same && odd_rgb_vector_download_g(&whole, 0, got, n, stream) == ODD_OK;
    for (size_t i = 0; same && i < n; i++) same = got[i] == unaligned[i].g;

    odd_rgb_vector_destroy(&whole, stream);
    odd_rgb_soa_vector_destroy(&split, stream);
    free(want);
    free(got);
    return same;
}

Test(staging, bytes_arrive_below_at_and_above_each_chunk)
{
    const size_t sizes[] = {1, 87375, 87376, 87377, 262144, 699051, 13000001};
    for (size_t threads = 0; threads <= 8; threads += 8) {
        stage_everything(threads);
        for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
            cr_assert(
                round_trip(sizes[i], NULL), "%zu elements: %s", sizes[i], odd_error_message());
    }
}

Test(staging, threads_start_on_need_are_few_and_end_at_shutdown)
{
    cpu_set_t cpus;
    cr_assert(sched_getaffinity(0, sizeof cpus, &cpus) == 0);
    if (CPU_COUNT(&cpus) < 2) cr_skip_test("staging needs two CPUs");
    stage_everything(0);
    cr_assert(round_trip(1000, NULL));
    const size_t before = threads_running();

    stage_everything(8);
    cr_assert(threads_running() == before);
    cr_assert(round_trip(1000, NULL));
    const size_t helpers = threads_running() - before;
    /* One more may be a sanitizer's own. */
    cr_assert(helpers >= 1 && helpers <= 8 && helpers <= (size_t)CPU_COUNT(&cpus));
    OK(odd_shutdown());
    cr_assert(threads_running() <= before + (helpers > 1 ? 1 : 0));
    cr_assert(round_trip(1000, NULL));
}

Test(staging, a_process_that_is_bound_to_one_cpu_gets_no_threads)
{
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET((size_t)sched_getcpu(), &one);
    cr_assert(sched_setaffinity(0, sizeof one, &one) == 0);
    stage_everything(0);
    cr_assert(round_trip(1000, NULL));
    const size_t before = threads_running();
    stage_everything(8);
    cr_assert(round_trip(1000000, NULL));
    cr_assert(threads_running() == before);
}

/* CUDA does not survive a fork, so the child has only host containers then. */
static bool works_in_a_child(void)
{
    const odd_place host = {.memory = ODD_MEMORY_HOST};
    odd_i32_var var = ODD_INIT;
    int32_t value = 0;
#ifdef ODD_BACKEND_CPU
    stage_everything(0);
    const bool device_is_right = round_trip(1000, NULL);
#else
    const bool device_is_right = odd_i32_var_set(&var, 1, NULL) == ODD_ERROR_NO_DEVICE;
#endif
    return device_is_right && odd_i32_var_create(&var, 5, &host, NULL) == ODD_OK &&
        odd_i32_var_get(&var, &value, NULL) == ODD_OK && value == 5 &&
        odd_i32_var_destroy(&var, NULL) == ODD_OK && odd_shutdown() == ODD_OK;
}

Test(staging, the_child_of_a_fork_can_go_on_and_shut_down)
{
    int status = 0;
    stage_everything(8);
    cr_assert(round_trip(1000000, NULL));
    const pid_t child = fork();
    if (child == 0) {
        alarm(20);
        _exit(works_in_a_child() ? 0 : 1);
    }
    cr_assert(waitpid(child, &status, 0) == child && status == 0, "status %#x", status);
    cr_assert(round_trip(1000000, NULL));
}

Test(staging, more_threads_than_the_limit_are_refused)
{
    odd_tuning tuning = odd_get_tuning();
    tuning.staging_threads = 13;
    GIVES(ODD_ERROR_ARGUMENT, odd_set_tuning(&tuning));
    cr_assert(odd_get_tuning().staging_threads <= 12);
}

static void *work_alone(void *result)
{
    odd_stream stream = NULL;
    odd_memory_totals now;
    bool same = odd_stream_create(&stream) == ODD_OK;
    for (size_t round = 0; same && round < 6; round++)
        same = round_trip(100 + 90001 * round, round % 2 ? stream : NULL) &&
            odd_memory_stats(0, &now) == ODD_OK && odd_trim() == ODD_OK;
    *(bool *)result = same;
    odd_stream_destroy(stream);
    return NULL;
}

Test(staging, threads_with_containers_of_their_own_do_not_disturb_each_other)
{
    pthread_t threads[4];
    bool results[4];
    stage_everything(3);
    for (size_t i = 0; i < 4; i++)
        cr_assert(pthread_create(&threads[i], NULL, work_alone, &results[i]) == 0);
    for (size_t i = 0; i < 4; i++) pthread_join(threads[i], NULL);
    for (size_t i = 0; i < 4; i++) cr_assert(results[i], "thread %zu", i);
    cr_assert(totals().in_use == 0);
    OK(odd_shutdown());
}
