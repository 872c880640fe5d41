#include <polydeme/base.h>

_Static_assert(sizeof(pdeme_error) == 2048 + 16 * sizeof(void *),
               "callers hold it, so a new field comes out of its reserve");

const char *pdeme_version(void)
{
    return PDEME_VERSION;
}
