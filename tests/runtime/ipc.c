/* Opens a plain vector from a second process, which reads it and writes to it. */
#define _GNU_SOURCE /* NOLINT: for fork and pipe */
#include <cuda_runtime_api.h>
#include <odd/byte_vector.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SIZE = 1000 };

static int guest(int from_owner)
{
    cudaIpcMemHandle_t handle;
    void *data = NULL;
    uint8_t last = 0;
    if (read(from_owner, &handle, sizeof handle) != sizeof handle) return 1;
    const bool done =
        cudaIpcOpenMemHandle(&data, handle, cudaIpcMemLazyEnablePeerAccess) == cudaSuccess &&
        cudaMemcpy(&last, (uint8_t *)data + SIZE - 1, 1, cudaMemcpyDeviceToHost) == cudaSuccess &&
        cudaMemset(data, last + 1, 1) == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess &&
        cudaIpcCloseMemHandle(data) == cudaSuccess;
    if (!done) printf("the second process: %s\n", cudaGetErrorString(cudaGetLastError()));
    return done ? 0 : 1;
}

int main(void)
{
    /* CUDA must not have started when the process forks. */
    int ends[2];
    if (pipe(ends) != 0) return 1;
    const pid_t child = fork();
    close(ends[child == 0 ? 1 : 0]);
    if (child == 0) return guest(ends[0]);

    const odd_place plain = {.memory = ODD_MEMORY_DEVICE_PLAIN};
    odd_byte_vector vector = ODD_INIT;
    cudaIpcMemHandle_t handle;
    int guest_status = 1;
    uint8_t first = 0;
    const odd_status created = odd_byte_vector_create(&vector, SIZE, &plain, NULL);
    if (created == ODD_ERROR_NO_DEVICE) return 77;
    const bool done = created == ODD_OK && odd_byte_vector_fill(&vector, 41, NULL) == ODD_OK &&
        odd_synchronize(NULL) == ODD_OK &&
        cudaIpcGetMemHandle(&handle, odd_byte_vector_data(&vector)) == cudaSuccess &&
        write(ends[1], &handle, sizeof handle) == sizeof handle &&
        waitpid(child, &guest_status, 0) == child &&
        odd_byte_vector_get(&vector, 0, &first, NULL) == ODD_OK;
    printf("the second process left %d; %s\n", first, odd_error_message());
    return done && guest_status == 0 && first == 42 ? 0 : 1;
}
