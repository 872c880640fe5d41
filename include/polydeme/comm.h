/* Bytes between ranks.
 *
 * A port, by behaviour, of mpi_util.hpp in Joost Huizinga's CMOEA module for sferes2, whose
 * names it keeps. A rank that waits in any of these calls gives up its core and goes on
 * receiving, so no order of sends can deadlock. Use a communicator from one thread at a time.
 *
 * Every rank must make the calls marked "collective", in the same order.
 *
 * Making a communicator reads POLYDEME_FAULTS, the fault injector's list of deaths, and fails on
 * every rank if that is malformed on any. */
#ifndef POLYDEME_COMM_H
#define POLYDEME_COMM_H

#include <polydeme/base.h>
#include <polydeme/population.h>

#include <stdint.h>

typedef struct pdeme_comm pdeme_comm;

/** The largest message: 16 GiB. */
#define PDEME_MESSAGE_LIMIT (UINT64_C(1) << 34)

/** As a `source`, accepts a message from any rank. */
#define PDEME_ANY_RANK (-1)

/** What a receive reports when no message has come. */
#define PDEME_NO_RANK (-2)

typedef enum pdeme_reduction { PDEME_MAX, PDEME_MIN, PDEME_SUM } pdeme_reduction;

/** A communicator of this process alone. It never calls MPI. */
PDEME_API pdeme_status pdeme_comm_create_solo(pdeme_comm **out, pdeme_error *err);

/** Starts MPI and joins all the ranks of the job; destroying the communicator ends MPI.
 *  Collective, and for programs that make no MPI call themselves. Others use <polydeme/mpi.h>.
 *  Destroy it on the thread that made it. Under another MPI's launcher, which would leave each
 *  process to do the whole job, it fails with PDEME_BAD_INPUT. */
PDEME_API pdeme_status pdeme_comm_create_world(pdeme_comm **out, pdeme_error *err);

/** Finishes this rank's sends and frees the communicator. Collective, unless it is broken.
 *  Accepts NULL. */
PDEME_API void pdeme_comm_destroy(pdeme_comm *comm);

/** This process's rank, from 0, and the number of ranks. */
PDEME_API int pdeme_comm_rank(const pdeme_comm *comm);
PDEME_API int pdeme_comm_size(const pdeme_comm *comm);

/** Starts a send and returns. Leave `data` as it is until pdeme_comm_wait_all() has returned.
 *  One rank's messages under one tag arrive in the order in which they were sent. */
PDEME_API pdeme_status pdeme_comm_isend(pdeme_comm *comm, int destination, uint32_t tag,
                                        const void *data, size_t size, pdeme_error *err);

/** Takes a message that has arrived whole, and never waits. `*sender` is its rank, or
 *  PDEME_NO_RANK if there is none yet. Release `out->data` with free(). */
PDEME_API pdeme_status pdeme_comm_irecv(pdeme_comm *comm, int source, uint32_t tag,
                                        pdeme_bytes *out, int *sender, pdeme_error *err);

/** As pdeme_comm_irecv(), but waits for a message. `sender` may be NULL. */
PDEME_API pdeme_status pdeme_comm_recv(pdeme_comm *comm, int source, uint32_t tag, pdeme_bytes *out,
                                       int *sender, pdeme_error *err);

/** Waits until every send that this rank started is done with its bytes. */
PDEME_API pdeme_status pdeme_comm_wait_all(pdeme_comm *comm, pdeme_error *err);

/** Sends the root's `*bytes` down a binary tree. Collective. The root's are left alone; every
 *  other rank gets a copy, to release with free(). */
PDEME_API pdeme_status pdeme_comm_broadcast(pdeme_comm *comm, int root, pdeme_bytes *bytes,
                                            pdeme_error *err);

/** Swaps one payload with `partner`, who makes the same call. Release `out->data` with free(). */
PDEME_API pdeme_status pdeme_comm_l_exchange(pdeme_comm *comm, int partner, const void *data,
                                             size_t size, pdeme_bytes *out, pdeme_error *err);

/** Gives every rank all the ranks' payloads, over a hypercube. Collective. `(*all)[r]` is rank
 *  r's, aligned for doubles. One free(*all) releases the list and the payloads. Together they must
 *  fit in a message. */
PDEME_API pdeme_status pdeme_comm_g_exchange(pdeme_comm *comm, const void *data, size_t size,
                                             pdeme_bytes **all, pdeme_error *err);

/** Joins all the ranks' populations, in rank order, into a new one on every rank. Collective. */
PDEME_API pdeme_status pdeme_comm_g_exchange_v(pdeme_comm *comm, const pdeme_population *own,
                                               pdeme_population **all, pdeme_error *err);

/** Replaces each of `values` by its maximum, minimum or sum over the ranks. Collective. The bits
 *  are the same on every rank and in every repeat. A NaN on any rank gives NaN. */
PDEME_API pdeme_status pdeme_comm_all_reduce(pdeme_comm *comm, pdeme_reduction reduction,
                                             double *values, size_t count, pdeme_error *err);

/** Returns once every rank has called it. Collective. */
PDEME_API pdeme_status pdeme_comm_barrier(pdeme_comm *comm, pdeme_error *err);

#endif
