/* What travels from a beacon to the keeper of its rank, which may be of another release. */
#ifndef PDEME_BEACON_FLASH_H
#define PDEME_BEACON_FLASH_H

#include <polydeme/base.h>

/* Holds "DESCRIPTOR INODE" of a packet socket. A process that inherits the variable, but not the
 * socket, can tell by the inode. */
#define PDEME_BEACON_VARIABLE "POLYDEME_BEACON"

/* A packet is one of these letters, and then text. */
enum {
    PDEME_FLASH_WAITING = 'i',
    PDEME_FLASH_WORKING = 'w',
    PDEME_FLASH_ABSORBED = 'a', /* working, until the next pulse */
    PDEME_FLASH_SECURED = 's',  /* "AMOUNT" */
    PDEME_FLASH_END = 'e',      /* "STATUS MESSAGE" */
};

enum { PDEME_FLASH_SIZE = sizeof(pdeme_error) + 16 };

#endif
