/* What passes between the supervisor and the keepers, one of which stands over each rank. */
#ifndef PDEME_LAUNCH_PROTOCOL_H
#define PDEME_LAUNCH_PROTOCOL_H

/* The command's hidden first arguments. */
#define LAUNCH_KEEPER "launch-keeper"
#define LAUNCH_CHORE "launch-chore"

/* Goes before each word of the rank's command, since mpiexec takes ":" for its own. */
#define LAUNCH_WORD_MARK "+"

/* Down, in the environment. */
#define LAUNCH_BEAT "POLYDEME_LAUNCH_BEAT"     /* milliseconds between heartbeats */
#define LAUNCH_LAYOUT "POLYDEME_LAUNCH_LAYOUT" /* "NODE RANKS NODE RANKS ...", in rank order */
#define LAUNCH_TOKEN "POLYDEME_LAUNCH_TOKEN"   /* names the copies, if there are any */
#define LAUNCH_INSIDE "POLYDEME_LAUNCH_INSIDE" /* where in the copy the work is done */
#define LAUNCH_AGE "POLYDEME_LAUNCH_AGE"       /* seconds since the launch began */
#define LAUNCH_ROLE "POLYDEME_LAUNCH_ROLE"
#define LAUNCH_ORIGIN "POLYDEME_ORIGIN" /* the supervisor's working directory */

/* From a keeper to its rank: where in the copy the evaluator runs. */
#define LAUNCH_WORKPLACE "POLYDEME_LAUNCH_WORKPLACE"

/* A role is a string of one of these letters. */
typedef enum launch_role { ROLE_STUDY = 's', ROLE_PROGRAM = 'p', ROLE_CHORE = 'c' } launch_role;

/* Up, on mpiexec's standard output, a record is a line: the mark, the rank, a space, the kind and
 * its text. All that a rank prints is such a text, so none of it can pass for a record. */
#define LAUNCH_RECORD_MARK '\036'

/* A record stays below PIPE_BUF, so that it is written, and passed on, in one piece. */
enum { LAUNCH_TEXT_LIMIT = 4000 };

/* Inside a message, it stands for a line break. */
#define LAUNCH_BREAK '\037'

/* The kinds, besides those of src/beacon/flash.h. Any of the pulses serves as a heartbeat. */
enum {
    RECORD_ALIVE = 'a',  /* a heartbeat, with no pulse since the last */
    RECORD_FROZEN = 'f', /* a heartbeat, while the rank is stopped by a signal */
    RECORD_OUTPUT = '1',
    RECORD_ERROR = '2',
    RECORD_OUTPUT_PART = '3', /* of a line that goes on */
    RECORD_ERROR_PART = '4',
    RECORD_NO_COPY = 'm',
    RECORD_JOINED = 'j', /* the rank has entered MPI_Init */
    RECORD_ABORT = 'b',  /* "CODE" of MPI_Abort; an exit follows */
    RECORD_EXIT = 'x',   /* "WAIT_STATUS" */
};

#endif
