#include <polydeme/base.h>

const char *pdeme_version(void)
{
    return PDEME_VERSION;
}
