/* What every part of the API shares: statuses, errors, bytes and the version. */
#ifndef POLYDEME_BASE_H
#define POLYDEME_BASE_H

#include <stddef.h>

#ifdef __cplusplus
#define PDEME_API extern "C" __attribute__((visibility("default")))
#else
#define PDEME_API __attribute__((visibility("default")))
#endif

/** Later releases may add values: treat any but PDEME_OK as a failure. */
typedef enum pdeme_status {
    PDEME_OK = 0,
    PDEME_BAD_INPUT,        /**< a wrong study, argument or payload, or a missing file */
    PDEME_EVALUATOR_FAILED, /**< it died, timed out or gave no usable answer */
    PDEME_SYSTEM_FAILED,    /**< memory, a file or a process could not be had */
    /** This rank can no longer reach the others, and they do not know. End the process, so that
     *  the launcher ends the job. */
    PDEME_COMM_BROKEN,
    PDEME_STOPPED, /**< it was asked to stop early, and can be resumed */
} pdeme_status;

/** Says why a call failed, in words for the user. Every `err` parameter may be NULL. */
typedef struct pdeme_error {
    char message[2048];
    void *reserved[16]; /**< room for the fields of later releases */
} pdeme_error;

/** A run of bytes. Each function says who owns them. It comes in arrays, so it never grows. */
typedef struct pdeme_bytes {
    void *data;
    size_t size;
} pdeme_bytes;

/** The release, as "major.minor.patch". */
PDEME_API const char *pdeme_version(void);

#endif
