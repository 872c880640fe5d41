/* Evolution inside your own program: by a callback or by ask and tell, and the replay of a result.
 * docs/embedding.md is the guide. */
#ifndef POLYDEME_EMBEDDING_H
#define POLYDEME_EMBEDDING_H

#include <polydeme/model.h>
#include <polydeme/run.h>

/** As pdeme_run_create(), with `model` as the simulator, also in the place of a problem.library.
 *  Collective. If `comm` is NULL the run stays in this process, and MPI is never called. `model` is
 *  copied, and may be NULL for ask and tell. `context` is this rank's own. */
PDEME_API pdeme_status pdeme_run_embed(const pdeme_study *study, pdeme_comm *comm,
                                       const pdeme_model *model, void *context, pdeme_run **out,
                                       pdeme_error *err);

/** Takes the place of pdeme_run_execute() for a model without `evaluate`. Every rank calls it until
 *  pdeme_run_has_ended(), and the call that ends the run returns the run's status.
 *
 *  `*out` is a candidate to fill in and tell, or NULL. While this rank has told all that it asked
 *  for, the call waits for a candidate or for the end. Otherwise it never waits, and NULL means
 *  that there is no more for now. */
PDEME_API pdeme_status pdeme_run_ask(pdeme_run *run, pdeme_candidate **out, pdeme_error *err);

/** Takes back a candidate with its result or its `failure`, in any order. Not collective. Those
 *  that are not told by the run's end stay valid until it is destroyed. */
PDEME_API pdeme_status pdeme_run_tell(pdeme_run *run, pdeme_candidate *candidate, pdeme_error *err);

/** Whether it has finished, stopped or failed, so that there is nothing more to ask for. */
PDEME_API bool pdeme_run_has_ended(const pdeme_run *run);

/** Reads the designs of a table in a run folder, such as "first/front.csv", with their seeds and
 *  results, and the run's plan from study.ini beside it. Destroy both. It never calls MPI. */
PDEME_API pdeme_status pdeme_champions_read(const char *path, pdeme_plan **plan,
                                            pdeme_population **champions, pdeme_error *err);

/** Has `model` evaluate one of them again, or a member of pdeme_run_front(), with its recorded
 *  seed. A result that differs in any bit gives PDEME_EVALUATOR_FAILED, and the message names both
 *  values. If `model` is NULL, the plan's own simulator serves. It never calls MPI. */
PDEME_API pdeme_status pdeme_champions_confirm(const pdeme_plan *plan,
                                               const pdeme_population *champions, size_t member,
                                               const pdeme_model *model, void *context,
                                               pdeme_error *err);

#endif
