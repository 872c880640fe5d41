/* Polydeme: island-model, multi-objective evolution on MPI. */
#ifndef POLYDEME_POLYDEME_H
#define POLYDEME_POLYDEME_H

#include <polydeme/base.h>
#include <polydeme/comm.h>
#include <polydeme/embedding.h>
#include <polydeme/model.h>
#include <polydeme/population.h>
#include <polydeme/recovery.h>
#include <polydeme/run.h>
#include <polydeme/study.h>

#endif
