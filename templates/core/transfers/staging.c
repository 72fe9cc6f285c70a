/* A transfer is cut into pieces, which take the ring's slots in turn. A thread copies a piece
 * between its slot and the user's memory, and the bus moves runs of pieces between the ring and the
 * device. An upload copies and then moves; a download moves and then copies. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* NOLINT: for sched_getaffinity */
#endif
#include "staging.h"

#include "core/memory/debugging.h"
#include "workers.h"

#include <sched.h>
#include <stdatomic.h>
#include <string.h>

#define RING_BYTES ((size_t)32 << 20)
#define PIECE_BYTES ((size_t)256 << 10)
#define MAX_SLOTS (RING_BYTES / PIECE_BYTES)
#define MAX_RUNS 8

/* What the threads share. */
typedef struct ring {
    const cvt_rt_staged_copy *job;
    unsigned char *memory;
    size_t piece_bytes, pieces, slots;
    /* Pieces below `ready` may be copied, and those below `claimed` have found a thread. */
    _Atomic size_t ready, claimed;
    /* For each slot, one more than the last piece that was copied there. */
    _Atomic size_t copied_past[MAX_SLOTS];
    _Atomic bool abandoned;
} ring;

/* The caller's own view of the bus. */
typedef struct bus {
    /* How many of the first pieces have been copied, queued on the stream, and moved. */
    size_t copied, queued, moved;
    size_t longest_run;
    /* Run k ends at piece ends[k % MAX_RUNS]. Those from first_run up to next_run are under way. */
    size_t first_run, next_run;
    size_t ends[MAX_RUNS];
    cvt_rt_event *events[MAX_RUNS];
} bus;

static unsigned char *slot_of(const ring *r, size_t piece)
{
    return r->memory + piece % r->slots * r->piece_bytes;
}

static size_t bytes_in(const ring *r, size_t first, size_t end)
{
    return cvt_rt_min(end * r->piece_bytes, r->job->bytes) - first * r->piece_bytes;
}

/* On some hosts, the bus is several times slower to read what is still in a core's cache. */
static void copy_past_the_cache(unsigned char *slot, const unsigned char *users, size_t bytes)
{
    size_t done = 0;
#ifdef __SSE2__
    typedef long long two_words __attribute__((vector_size(16)));
    for (two_words words; done + sizeof words <= bytes; done += sizeof words) {
        memcpy(&words, users + done, sizeof words);
        __asm__ volatile("movntdq %1, %0" : "=m"(*(two_words *)(void *)(slot + done)) : "x"(words));
    }
    __asm__ volatile("sfence" ::: "memory");
#endif
    memcpy(slot + done, users + done, bytes - done);
}

static void copy_a_piece_or_yield(ring *r)
{
    size_t piece = r->claimed;
    do {
        if (piece >= r->ready) {
            sched_yield();
            return;
        }
    } while (!atomic_compare_exchange_weak(&r->claimed, &piece, piece + 1));

    unsigned char *users = r->job->host.pointer + piece * r->piece_bytes;
    const size_t bytes = bytes_in(r, piece, piece + 1);
    const bool pushed_out_by_later_pieces = piece + r->slots < r->pieces;
    if (r->job->direction == CVT_RT_DOWNLOAD)
        memcpy(users, slot_of(r, piece), bytes);
    else if (pushed_out_by_later_pieces)
        memcpy(slot_of(r, piece), users, bytes);
    else
        copy_past_the_cache(slot_of(r, piece), users, bytes);
    r->copied_past[piece % r->slots] = piece + 1;
}

static void copy_pieces(void *argument)
{
    ring *r = argument;
    while (r->claimed < r->pieces && !r->abandoned) copy_a_piece_or_yield(r);
}

static cvt_status note_progress(const cvt_rt_call *call, ring *r, bus *b)
{
    while (b->copied < r->pieces && r->copied_past[b->copied % r->slots] > b->copied) b->copied++;
    for (bool over = true; over && b->first_run < b->next_run;) {
        CVT_RT_TRY(cvt_rt_event_poll(call, b->events[b->first_run % MAX_RUNS], &over));
        if (over) b->moved = b->ends[b->first_run++ % MAX_RUNS];
    }
    const bool upload = r->job->direction == CVT_RT_UPLOAD;
    r->ready = upload ? cvt_rt_min(b->moved + r->slots, r->pieces) : b->moved;
    return CVT_OK;
}

/* The bus pauses between runs, so a short run is queued only if the bus would otherwise idle. */
static cvt_status queue_runs(const cvt_rt_call *call, const ring *r, bus *b)
{
    const size_t available = r->job->direction == CVT_RT_UPLOAD ? b->copied : b->copied + r->slots;
    while (b->next_run - b->first_run < MAX_RUNS) {
        const size_t first = b->queued;
        const size_t longest = cvt_rt_min(b->longest_run, r->slots - first % r->slots);
        const size_t full_end = cvt_rt_min(first + longest, r->pieces);
        const size_t end = cvt_rt_min(full_end, available);
        if (end == first || (end < full_end && b->next_run - b->first_run >= 2)) break;

        CVT_RT_TRY(r->job->move(
            call, r->job, slot_of(r, first), first * r->piece_bytes, bytes_in(r, first, end)));
        CVT_RT_TRY(cvt_rt_event_record(call, &b->events[b->next_run % MAX_RUNS]));
        b->queued = b->ends[b->next_run++ % MAX_RUNS] = end;
    }
    return CVT_OK;
}

static cvt_status drive(const cvt_rt_call *call, ring *r, bus *b)
{
    for (;;) {
        CVT_RT_TRY(note_progress(call, r, b));
        if (b->copied == r->pieces && b->moved == r->pieces) return CVT_OK;
        CVT_RT_TRY(queue_runs(call, r, b));
        copy_a_piece_or_yield(r);
    }
}

static cvt_status transfer(const cvt_rt_call *call, ring *r, bus *b, size_t threads)
{
    cvt_rt_task task = {.run = copy_pieces, .argument = r, .vacancies = threads - 1};
    CVT_RT_TRY(cvt_rt_stream_wait(call));
    CVT_RT_TRY(note_progress(call, r, b));
    cvt_rt_task_post(&task);
    const cvt_status status = drive(call, r, b);
    r->abandoned = true;
    cvt_rt_task_finish(&task);
    return status;
}

/* They are made first, so that a lack of memory cannot stop a transfer half way. */
static bool make_events(const cvt_rt_call *quiet, bus *b)
{
    for (size_t i = 0; i < MAX_RUNS; i++)
        if (cvt_rt_event_record(quiet, &b->events[i]) != CVT_OK) return false;
    return true;
}

static size_t usable_cpus(void)
{
    cpu_set_t cpus;
    return sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? (size_t)CPU_COUNT(&cpus) : 1;
}

bool cvt_rt_try_staging(const cvt_rt_call *call, const cvt_rt_staged_copy *job, cvt_status *status)
{
    const cvt_tuning tuning = cvt_get_tuning();
    if (job->host.space != CVT_RT_PAGEABLE || job->bytes < tuning.staging_bytes) return false;
    const size_t threads = cvt_rt_min(tuning.staging_threads, usable_cpus());
    /* Staging pays only with a ring that is cached. */
    if (threads < 2 || cvt_rt_debugs_memory()) return false;

    /* Pinned memory is slow to come by. With two sizes, the last transfer's ring usually serves. */
    const cvt_rt_call quiet = cvt_rt_quietly(call);
    cvt_rt_block block = {
        .bytes = job->bytes <= PIECE_BYTES ? PIECE_BYTES : RING_BYTES,
        .place.memory = CVT_MEMORY_PINNED};
    if (cvt_rt_backend_allocate(&quiet, &block) != CVT_OK) return false;

    const size_t unit = job->unit * (16 / cvt_rt_alignment_of(job->unit, 16));
    ring r = {.job = job, .memory = block.data, .piece_bytes = cvt_rt_round_up(PIECE_BYTES, unit)};
    r.pieces = (job->bytes + r.piece_bytes - 1) / r.piece_bytes;
    r.slots = cvt_rt_max(block.bytes / r.piece_bytes, 1);
    /* Copying and the bus overlap if a transfer has many runs, and the ring room for several. */
    bus b = {.longest_run = cvt_rt_max(cvt_rt_min(r.pieces / 12, r.slots / 4), 1)};
    const bool equipped = make_events(&quiet, &b);
    if (equipped) *status = transfer(call, &r, &b, threads);
    for (size_t i = 0; i < MAX_RUNS; i++) cvt_rt_event_destroy(&quiet, b.events[i]);
    cvt_rt_backend_free(&quiet, &block);
    return equipped;
}
