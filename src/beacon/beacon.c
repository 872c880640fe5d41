#include "src/beacon/beacon.h"
#include "src/beacon/flash.h"

#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>

static const double pulse_gap = 0.1;

pdeme_beacon pdeme_beacon_open(void)
{
    const char *text = getenv(PDEME_BEACON_VARIABLE);
    if (!text) {
        return (pdeme_beacon){0};
    }
    char *rest = NULL;
    const int descriptor = (int)strtol(text, &rest, 10);
    struct stat about;
    if (fstat(descriptor, &about) != 0 || !S_ISSOCK(about.st_mode) ||
        about.st_ino != strtoull(rest, NULL, 10)) {
        return (pdeme_beacon){0};
    }
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    return (pdeme_beacon){.is_lit = true, .socket = descriptor};
}

static void flash(const pdeme_beacon *beacon, const char *text)
{
    send(beacon->socket, text, strlen(text), MSG_DONTWAIT | MSG_NOSIGNAL);
}

/* A socket stops counting as writable well before it is full, so the end always finds room. */
static void flash_if_room(const pdeme_beacon *beacon, const char *text)
{
    if (poll(&(struct pollfd){.fd = beacon->socket, .events = POLLOUT}, 1, 0) > 0) {
        flash(beacon, text);
    }
}

void pdeme_beacon_pulse(pdeme_beacon *beacon, double now, bool is_working)
{
    beacon->has_worked |= is_working;
    if (beacon->is_lit && now >= beacon->next_pulse) {
        const char text[] = {beacon->has_worked ? PDEME_FLASH_WORKING : PDEME_FLASH_WAITING, '\0'};
        flash_if_room(beacon, text);
        beacon->has_worked = beacon->is_absorbed = false;
        beacon->next_pulse = now + pulse_gap;
    }
}

void pdeme_beacon_absorbed(pdeme_beacon *beacon)
{
    if (beacon->is_lit && !beacon->is_absorbed) {
        flash_if_room(beacon, (const char[]){PDEME_FLASH_ABSORBED, '\0'});
        beacon->is_absorbed = true;
    }
}

void pdeme_beacon_secured(pdeme_beacon *beacon, uint64_t amount)
{
    if (beacon->is_lit && !beacon->is_for_part) {
        char text[32];
        snprintf(text, sizeof text, "%c%" PRIu64, PDEME_FLASH_SECURED, amount);
        flash_if_room(beacon, text);
    }
}

void pdeme_beacon_end(pdeme_beacon *beacon, pdeme_status status, const char *message)
{
    if (beacon->is_lit) {
        char text[PDEME_FLASH_SIZE];
        snprintf(text, sizeof text, "%c%d %s", PDEME_FLASH_END, (int)status,
                 message && status != PDEME_OK ? message : "");
        flash(beacon, text);
    }
}
