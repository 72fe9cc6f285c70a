#define _POSIX_C_SOURCE 200809L /* NOLINT: it is the program's to define, here for getline. */
#include "points.h"

#include "inputs.h"

#include <errno.h>
#include <math.h>
#include <string.h>

typedef struct point_reader {
    host_points points;
    size_t capacity;
    /* Of a file of atoms: how many of its lines have been read, and how many atoms it announces. */
    size_t lines, announced;
} point_reader;

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t\r\n");
}

/* Three finite numbers after the line's first word. */
static bool read_triple(const char *line, demo_double3 *triple)
{
    double numbers[3];
    const char *text = line + strcspn(line, " \t");
    for (size_t a = 0; a < 3; a++) {
        char *end = NULL;
        numbers[a] = strtod(text, &end);
        if (end == text || !strchr(" \t\r\n", *end) || !isfinite(numbers[a])) return false;
        text = end;
    }
    *triple = (demo_double3){numbers[0], numbers[1], numbers[2]};
    return true;
}

/* These three return what is wrong with the line, or NULL. */
static const char *add_point(point_reader *reader, const char *line)
{
    host_points *points = &reader->points;
    if (points->size == reader->capacity) {
        reader->capacity = 2 * reader->capacity + 16;
        points->at = or_exit(realloc(points->at, reader->capacity * sizeof *points->at));
    }
    return read_triple(line, &points->at[points->size++]) ? NULL : "expected three coordinates";
}

static const char *take_mesh_line(point_reader *reader, const char *line)
{
    return line[0] == 'v' && strchr(" \t\r\n", line[1]) ? add_point(reader, line) : NULL;
}

static const char *take_atom_line(point_reader *reader, const char *line)
{
    if (++reader->lines == 1) {
        char *end = NULL;
        reader->announced = strtoul(line, &end, 10);
        return end != line && !*skip_blanks(end) ? NULL : "expected the number of atoms";
    }
    if (reader->lines > 2) return add_point(reader, line);
    const demo_double3 *box = &reader->points.box;
    const bool is_box =
        read_triple(line, &reader->points.box) && box->x > 0 && box->y > 0 && box->z > 0;
    return is_box ? NULL : "expected a label and the three sides of the box";
}

bool points_read(host_points *points, const char *path)
{
    FILE *file = fopen(path, "r");
    if (!file) {
        fprintf(stderr, "%s: %s\n", path, strerror(errno));
        return false;
    }
    const char *suffix = strrchr(path, '.');
    const bool has_atoms = suffix && strcmp(suffix, ".xyz") == 0;
    point_reader reader = {0};
    const char *mistake = NULL;
    char *text = NULL;
    size_t room = 0;
    size_t number = 0;
    while (!mistake && getline(&text, &room, file) >= 0) {
        const bool has_mark = ++number == 1 && strncmp(text, "\xef\xbb\xbf", 3) == 0;
        const char *line = skip_blanks(text + (has_mark ? 3 : 0));
        if (*line && *line != '#')
            mistake = has_atoms ? take_atom_line(&reader, line) : take_mesh_line(&reader, line);
    }
    if (!mistake && ferror(file)) mistake = strerror(errno);
    if (!mistake && reader.points.size == 0) mistake = "the file ends with no points";
    if (!mistake && has_atoms && reader.points.size != reader.announced)
        mistake = "the file ends with another number of atoms than its first line gives";
    free(text);
    fclose(file);
    if (mistake) {
        fprintf(stderr, "%s:%zu: %s\n", path, number, mistake);
        free(reader.points.at);
        return false;
    }
    *points = reader.points;
    return true;
}

host_points points_make_up_atoms(size_t side)
{
    const double spacing = 1.1;
    const double length = spacing * (double)side;
    const size_t n = side * side * side;
    const host_points atoms = {n, zeros(n, sizeof *atoms.at), {length, length, length}};
    uint64_t state = 1;
    for (size_t i = 0; i < n; i++) {
        const size_t site[] = {i % side, i / side % side, i / side / side};
        atoms.at[i].x = spacing * (double)site[0] + random_between(&state, -0.1, 0.1);
        atoms.at[i].y = spacing * (double)site[1] + random_between(&state, -0.1, 0.1);
        atoms.at[i].z = spacing * (double)site[2] + random_between(&state, -0.1, 0.1);
    }
    return atoms;
}

host_points points_make_up_vertices(size_t n)
{
    const host_points vertices = {n, zeros(n, sizeof *vertices.at), {0, 0, 0}};
    uint64_t state = 2;
    for (size_t i = 0; i < n; i++) {
        const double z = random_between(&state, -1, 1);
        const double angle = random_between(&state, 0, 2 * acos(-1));
        const double across = sqrt(1 - z * z);
        vertices.at[i] = (demo_double3){across * cos(angle), across * sin(angle), z};
    }
    return vertices;
}
