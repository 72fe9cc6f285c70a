#define _GNU_SOURCE /* NOLINT: for open_memstream */
#include "fixture.h"

#include <stdlib.h>

void arrays_fill(arrays *a, unsigned seed)
{
    /* Below 64 in each byte, every float is finite. */
    for (size_t i = 0; i < ARRAY_BYTES; i++) {
        seed = seed * 1103515245U + 12345U;
        a->array[i] = (unsigned char)(seed >> 26);
        a->second_array[i] = (unsigned char)(seed >> 16 & 63);
    }
    for (size_t i = 0; i <= GROWN; i++) a->offsets[i] = i + i / 2;
    for (size_t i = 0; i < GROWN; i++) {
        a->indices[i] = (5 * i + 1) % FILLED;
        a->flags[i] = i % 3 != 0;
        a->found[i] = false;
    }
}

const call *call_named(const subject *s, const char *verb)
{
    for (size_t i = 0; i < s->call_count; i++)
        if (is(s->calls[i].verb, verb)) return &s->calls[i];
    return NULL;
}

static void point_at(fixture *f, arrays *a)
{
    f->array = a->array;
    f->second_array = a->second_array;
    f->offsets = a->offsets;
    f->indices = a->indices;
    f->flags = a->flags;
    f->found = a->found;
}

static void must(const fixture *f, const call *c)
{
    if (c && c->make(f) != CVT_OK) cr_assert_fail(ABOUT(f->subject, c));
}

static void fill(fixture f, void *container, size_t n, unsigned seed)
{
    static arrays contents;
    static _Alignas(256) unsigned char result[4096];
    arrays_fill(&contents, seed);
    point_at(&f, &contents);
    f.self = container;
    f.value = contents.array;
    f.n = n;
    const char *const verbs[] = {"create", "assign", "upload_csr", "insert"};
    for (size_t i = 0; i < 4; i++) must(&f, call_named(f.subject, verbs[i]));

    /* A mirror gets a range of each kind: clean, newer on the device, and newer on the host. */
    f.side = CVT_DEVICE;
    f.part = 4;
    f.result = result;
    must(&f, call_named(f.subject, "read_range"));
    if (is(f.subject->kind, "mirror")) must(&f, call_named(f.subject, "set"));
}

fixture fixture_for(
    const subject *s, const call *c, const cvt_place *place, cvt_stream stream, arrays *a,
    bool grow)
{
    static arrays constants;
    static _Alignas(256) unsigned char result[4096];
    arrays_fill(&constants, 3);
    fixture f = {
        .subject = s,
        .self = calloc(1, s->bytes),
        .other = calloc(1, s->bytes),
        .place = place,
        .stream = stream,
        .n = grow ? GROWN : FILLED,
        .first = 1,
        .part = FILLED - 2,
        .room = (size_t)2 * GROWN,
        .side = CVT_DEVICE,
        .file = tmpfile(),
        .value = constants.array,
        .result = result};
    point_at(&f, a);
    if (!is(c->verb, "create")) fill(f, f.self, FILLED, 1);
    fill(f, f.other, f.n, 2);
    return f;
}

void fixture_end(fixture *f)
{
    static const unsigned char zeros[1024];
    void *containers[] = {f->self, f->other};
    for (size_t i = 0; i < 2; i++) {
        f->self = containers[i];
        must(f, call_named(f->subject, "destroy"));
        if (memcmp(f->self, zeros, f->subject->bytes) != 0)
            cr_assert_fail("%s is not empty", f->subject->name);
        free(f->self);
    }
    fclose(f->file);
}

static int compare_lines(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* A table prints its entries in no fixed order. */
static char *sorted_lines(char *text)
{
    char *lines[4 * GROWN];
    size_t count = 0;
    char *sorted = calloc(strlen(text) + 2, 1);
    for (char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n")) lines[count++] = line;
    qsort(lines, count, sizeof *lines, compare_lines);
    for (size_t i = 0, at = 0; i < count; i++) at += (size_t)sprintf(sorted + at, "%s\n", lines[i]);
    free(text);
    return sorted;
}

char *contents_of(const fixture *f)
{
    char *text = NULL;
    size_t length = 0;
    fixture printing = *f;
    printing.file = open_memstream(&text, &length);
    must(&printing, call_named(f->subject, "print"));
    fclose(printing.file);
    return is(f->subject->kind, "map") || is(f->subject->kind, "set") ? sorted_lines(text) : text;
}
