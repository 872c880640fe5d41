#include "src/migration/migration.h"

const char *pdeme_emigration_name(size_t index)
{
    return index == 0 ? "best" : NULL;
}

const char *pdeme_replacement_name(size_t index)
{
    return index == 0 ? "compete" : NULL;
}
