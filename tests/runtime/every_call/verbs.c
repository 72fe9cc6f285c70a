/* What the tests must know of each verb and kind, beyond what the headers promise. */
#include "fixture.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

static const struct {
    const char *operation;
    unsigned traits;
} verbs[] = {
    {"create", LEAVES_GARBAGE},
    {"destroy", 0},
    {"copy", 0},
    {"move", 0},
    {"print", 0},
    {"count", 0},
    {"clear", 0},
    {"reset", LEAVES_GARBAGE | GROWS_TO_N},
    {"resize", LEAVES_GARBAGE | GROWS_TO_N},
    {"reserve", GROWS_TO_N},
    {"resize_fill", 0},
    {"shrink_to_fit", 0},
    {"assign", 0},
    {"append", 0},
    {"upload", 0},
    {"upload_FIELD", 0},
    {"upload_async", 0},
    {"upload_csr", 0},
    {"download", 0},
    {"download_FIELD", 0},
    {"download_async", 0},
    {"download_csr", 0},
    {"fill", 0},
    {"fill_FIELD", 0},
    {"zero", 0},
    {"set", NEEDS_AN_ELEMENT},
    {"get", NEEDS_AN_ELEMENT},

    {"read", 0},
    {"read_range", 0},
    {"modify", 0},
    {"modify_range", 0},
    {"overwrite", LEAVES_GARBAGE},
    {"overwrite_range", LEAVES_GARBAGE},

    {"insert", RUNS_A_TABLE_LOOP},
    {"find", RUNS_A_TABLE_LOOP},
    {"contains", RUNS_A_TABLE_LOOP},
    {"erase", RUNS_A_TABLE_LOOP},
    {"rehash", RUNS_A_TABLE_LOOP},

    {"sort", IS_AN_ALGORITHM},
    {"sort_by_FIELD", IS_AN_ALGORITHM},
    {"sum", IS_AN_ALGORITHM},
    {"sum_FIELD", IS_AN_ALGORITHM},
    {"min", IS_AN_ALGORITHM},
    {"min_FIELD", IS_AN_ALGORITHM},
    {"max", IS_AN_ALGORITHM},
    {"max_FIELD", IS_AN_ALGORITHM},
    {"inclusive_scan", IS_AN_ALGORITHM},
    {"inclusive_scan_FIELD", IS_AN_ALGORITHM},
    {"exclusive_scan", IS_AN_ALGORITHM},
    {"exclusive_scan_FIELD", IS_AN_ALGORITHM},
    {"select", IS_AN_ALGORITHM},
    {"unique", IS_AN_ALGORITHM},
    {"unique_by_FIELD", IS_AN_ALGORITHM},
    {"gather", IS_AN_ALGORITHM},
    {"scatter", IS_AN_ALGORITHM | NEEDS_AN_ELEMENT},
};

/* A mirror gets a range of each kind: clean, newer on the device, and newer on the host. */
static const kind_facts kinds[] = {
    {"var", {"create"}, false},
    {"scratch", {"create", "assign"}, false},
    {"vector", {"create", "assign"}, false},
    {"mirror", {"create", "assign", "read_range", "set"}, false},
    {"list", {"create", "assign"}, false},
    {"ragged", {"create", "upload_csr"}, false},
    {"map", {"create", "insert"}, true},
    {"set", {"create", "insert"}, true},
};

bool has_trait(const call *c, verb_trait trait)
{
    for (size_t i = 0; i < COUNT(verbs); i++)
        if (is(verbs[i].operation, c->operation)) return (verbs[i].traits & trait) != 0;
    cr_assert_fail("verbs.c does not know the verb %s", c->operation);
    return false;
}

const kind_facts *facts_of(const subject *s)
{
    for (size_t i = 0; i < COUNT(kinds); i++)
        if (is(kinds[i].name, s->kind)) return &kinds[i];
    cr_assert_fail("verbs.c does not know the kind %s", s->kind);
    return NULL;
}
