#include "src/launch/keeper.h"
#include "internal/clock.h"
#include "internal/error.h"
#include "src/beacon/flash.h"
#include "src/launch/child.h"
#include "src/launch/copy.h"
#include "src/launch/litter.h"
#include "src/launch/protocol.h"
#include "src/launch/tap.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* Hydra reads this much at a time. If a pipe held more, records of two ranks could be mixed. */
enum { HYDRA_READ_SIZE = 1 << 16 };

/* Hydra kills all keepers when one ends badly, so it lets the others pass on what they hold. */
enum { LINGER_MILLISECONDS = 20 };

typedef struct keeper {
    long rank;
    int signals;
    int beacon;
    launch_child child;
    launch_tap tap;
    char pulse; /* the best since the last heartbeat */
    bool has_pulsed;
    bool is_absorbed;
    bool has_joined;
    bool is_frozen;
} keeper;

static const char *variable(const char *name)
{
    const char *text = getenv(name);
    return text ? text : "";
}

static void send_record(const keeper *self, char kind, const char *text, size_t size)
{
    char record[PIPE_BUF];
    size_t used =
        (size_t)snprintf(record, sizeof record, "%c%ld %c", LAUNCH_RECORD_MARK, self->rank, kind);
    memcpy(record + used, text, size);
    used += size;
    record[used++] = '\n';
    if (write(STDOUT_FILENO, record, used) < 0) {
        _exit(EXIT_FAILURE);
    }
}

static void send_line(const keeper *self, char kind, char part_kind, const char *text, size_t size)
{
    for (; size > LAUNCH_TEXT_LIMIT; size -= LAUNCH_TEXT_LIMIT, text += LAUNCH_TEXT_LIMIT) {
        send_record(self, part_kind, text, LAUNCH_TEXT_LIMIT);
    }
    send_record(self, kind, text, size);
}

static void take_output(void *self, char *text, size_t size, bool goes_on)
{
    send_line(self, goes_on ? RECORD_OUTPUT_PART : RECORD_OUTPUT, RECORD_OUTPUT_PART, text, size);
}

static void take_error(void *self, char *text, size_t size, bool goes_on)
{
    send_line(self, goes_on ? RECORD_ERROR_PART : RECORD_ERROR, RECORD_ERROR_PART, text, size);
}

static void send_message(const keeper *self, char kind, char *text)
{
    for (char *at = text; (at = strchr(at, '\n'));) {
        *at = LAUNCH_BREAK;
    }
    send_record(self, kind, text, strlen(text));
}

static void send_number(const keeper *self, char kind, int number)
{
    char text[16];
    snprintf(text, sizeof text, "%d", number);
    send_message(self, kind, text);
}

static void send_heartbeat(keeper *self)
{
    send_record(self, (char)(self->is_frozen ? RECORD_FROZEN : self->pulse), "", 0);
    self->pulse = self->is_absorbed ? PDEME_FLASH_WORKING : RECORD_ALIVE;
}

static bool read_flash(keeper *self)
{
    char flash[PDEME_FLASH_SIZE];
    const ssize_t size = recv(self->beacon, flash, sizeof flash - 1, MSG_DONTWAIT);
    if (size <= 0) {
        return false;
    }
    flash[size] = '\0';
    if (*flash == PDEME_FLASH_SECURED || *flash == PDEME_FLASH_END) {
        send_message(self, *flash, flash + 1);
    } else if (*flash == PDEME_FLASH_ABSORBED) {
        self->is_absorbed = true;
        self->pulse = PDEME_FLASH_WORKING;
    } else if (*flash == PDEME_FLASH_WORKING || *flash == PDEME_FLASH_WAITING) {
        self->is_absorbed = false;
        if (self->pulse != PDEME_FLASH_WORKING) {
            self->pulse = *flash;
        }
        if (!self->has_pulsed) {
            self->has_pulsed = true;
            send_heartbeat(self);
        }
    }
    return true;
}

static void read_signals(keeper *self)
{
    for (int number; (number = launch_signals_next(self->signals));) {
        if (number != SIGCHLD) {
            kill(-self->child.pid, number);
        }
    }
    siginfo_t about = {0};
    waitid(P_PID, (id_t)self->child.pid, &about, WSTOPPED | WCONTINUED | WNOHANG);
    if (about.si_pid != 0) {
        self->is_frozen = about.si_code == CLD_STOPPED;
    }
}

static void carry_talk(keeper *self, int from)
{
    if (from == self->tap.rank && !self->has_joined) {
        self->has_joined = true;
        send_record(self, RECORD_JOINED, "", 0);
    }
    launch_tap_carry(&self->tap, from);
}

static void follow_rank(keeper *self)
{
    const int beat = (int)strtol(variable(LAUNCH_BEAT), NULL, 10);
    double next_beat = 0;
    for (bool has_ended = false; !has_ended && !self->tap.has_aborted;) {
        if (pdeme_now() >= next_beat) {
            send_heartbeat(self);
            next_beat = pdeme_now() + beat / 1e3;
        }
        struct pollfd watched[] = {{self->child.output.descriptor, POLLIN},
                                   {self->child.errors.descriptor, POLLIN},
                                   {self->beacon, POLLIN},
                                   {self->tap.rank, POLLIN},
                                   {self->tap.hydra, POLLIN},
                                   {self->signals, POLLIN}};
        const int wait = (int)((next_beat - pdeme_now()) * 1e3) + 1;
        poll(watched, sizeof watched / sizeof watched[0], wait > 0 ? wait : 0);
        if (watched[0].revents) {
            launch_lines_read(&self->child.output);
        }
        if (watched[1].revents) {
            launch_lines_read(&self->child.errors);
        }
        if (watched[2].revents) {
            read_flash(self);
        }
        if (watched[3].revents || watched[4].revents) {
            carry_talk(self, watched[3].revents ? self->tap.rank : self->tap.hydra);
        } else if (watched[5].revents) {
            read_signals(self);
            has_ended = launch_child_has_ended(&self->child);
        }
    }
    while (read_flash(self)) {
    }
}

/* We keep the rank's end open too, so that ours never reads as closed. */
static pdeme_status open_beacon(keeper *self, pdeme_error *err)
{
    int ends[2];
    struct stat about;
    if (socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends) != 0 || fstat(ends[1], &about) != 0) {
        return PDEME_FAIL(err, PDEME_SYSTEM_FAILED, "cannot make a socket: %s", strerror(errno));
    }
    self->beacon = ends[0];
    fcntl(self->beacon, F_SETFD, FD_CLOEXEC);
    char text[64];
    snprintf(text, sizeof text, "%d %llu", ends[1], (unsigned long long)about.st_ino);
    setenv(PDEME_BEACON_VARIABLE, text, 1);
    return PDEME_OK;
}

static long node_of(long rank)
{
    char *at = getenv(LAUNCH_LAYOUT);
    long node = 0;
    while (rank >= 0 && at && *at) {
        node = strtol(at, &at, 10);
        rank -= strtol(at, &at, 10);
    }
    return node;
}

static pdeme_status enter(const char *folder, pdeme_error *err)
{
    if (chdir(folder) != 0) {
        return PDEME_FAIL(err, PDEME_SYSTEM_FAILED, "cannot enter the folder %s: %s", folder,
                          strerror(errno));
    }
    setenv("PWD", folder, 1);
    return PDEME_OK;
}

/* Gives the rank its working directory, and tells it of the node's copy. */
static pdeme_status settle(const keeper *self, const launch_copy *copy, pdeme_error *err)
{
    const char role = *variable(LAUNCH_ROLE);
    const char *inside = getenv(LAUNCH_INSIDE);
    char workplace[2 * PATH_MAX];
    if (copy) {
        setenv(LAUNCH_COPY_VARIABLE, copy->files, 1);
    }
    if (copy && inside) {
        snprintf(workplace, sizeof workplace, "%s%s", copy->files, inside);
        if (role == ROLE_PROGRAM) {
            return enter(workplace, err);
        }
        setenv(LAUNCH_WORKPLACE, workplace, 1);
    }
    /* Only rank 0 of a study or a chore reads the user's files, so other nodes may lack them. */
    const pdeme_status status = enter(variable(LAUNCH_ORIGIN), err);
    if (role == ROLE_STUDY) {
        /* Or the library would look for the run folder there, on every node. */
        unsetenv(LAUNCH_ORIGIN);
    }
    if (status == PDEME_OK || self->rank == 0 || role == ROLE_PROGRAM) {
        return status;
    }
    /* A relative run folder, with the rank's log and journal, then lies beside the copy. */
    return copy && role == ROLE_STUDY ? enter(copy->root, err) : PDEME_OK;
}

static pdeme_status start_rank(keeper *self, char **words, const launch_copy *copy,
                               pdeme_error *err)
{
    PDEME_TRY(settle(self, copy, err));
    PDEME_TRY(open_beacon(self, err));
    self->tap = launch_tap_open();
    for (char **word = words; *word; word++) {
        *word += strlen(LAUNCH_WORD_MARK);
    }
    self->child.output = (launch_lines){.take = take_output, .context = self};
    self->child.errors = (launch_lines){.take = take_error, .context = self};
    const int error = launch_child_start(&self->child, CHILD_RANK, words);
    if (error) {
        const bool is_wrong = error == ENOENT || error == EACCES || error == ENOTDIR;
        return PDEME_FAIL(err, is_wrong ? PDEME_BAD_INPUT : PDEME_SYSTEM_FAILED,
                          "cannot start %s: %s", words[0], strerror(error));
    }
    return PDEME_OK;
}

static int report_exit(const keeper *self, int wait_status)
{
    if (self->tap.has_aborted) {
        send_number(self, RECORD_ABORT, self->tap.abort_code);
        wait_status = W_EXITCODE(0, SIGABRT);
    }
    send_number(self, RECORD_EXIT, wait_status);
    if (wait_status != 0) {
        poll(NULL, 0, LINGER_MILLISECONDS);
    }
    /* Hydra ends the job at once for a signal, even before MPI_Init. */
    if (WIFSIGNALED(wait_status)) {
        raise(SIGKILL);
    }
    return WEXITSTATUS(wait_status);
}

int launch_keep(char **words)
{
    /* If the launcher is gone already, the first record finds nobody to read it. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    fcntl(STDOUT_FILENO, F_SETPIPE_SZ, HYDRA_READ_SIZE);
    keeper self = {
        .rank = strtol(variable(getenv("PMI_RANK") ? "PMI_RANK" : "PMI_ID"), NULL, 10),
        .signals = launch_signals_open(),
        .pulse = RECORD_ALIVE,
    };
    if (strcmp(variable("MPI_LOCALRANKID"), "0") == 0) {
        launch_litter_sweep(strtod(variable(LAUNCH_AGE), NULL));
    }
    const char *token = getenv(LAUNCH_TOKEN);
    launch_copy copy;
    if (token) {
        launch_copy_locate(&copy, token, (size_t)node_of(self.rank));
        if (*variable(LAUNCH_ROLE) != ROLE_CHORE && !launch_copy_is_ready(&copy)) {
            send_record(&self, RECORD_NO_COPY, "", 0);
            return report_exit(&self, W_EXITCODE(EXIT_FAILURE, 0));
        }
    }
    pdeme_error err;
    const pdeme_status status = start_rank(&self, words, token ? &copy : NULL, &err);
    if (status != PDEME_OK) {
        char text[PDEME_FLASH_SIZE + 32];
        snprintf(text, sizeof text, "%d on rank %ld: %s", (int)status, self.rank, err.message);
        send_message(&self, PDEME_FLASH_END, text);
        return report_exit(&self, W_EXITCODE(EXIT_FAILURE, 0));
    }
    follow_rank(&self);
    return report_exit(&self, launch_child_finish(&self.child));
}
