/* Resolving islands.topology, which is a name, the path of an .edges file or a list of links. */
#ifndef PDEME_STUDY_NETWORK_H
#define PDEME_STUDY_NETWORK_H

#include "src/study/plan.h"

/* Makes the plan's network, once its defaults are filled in. A file gives way to the list of its
 * links, so that the resolved study needs no file. Links also stand in for islands.count. */
pdeme_status pdeme_plan_resolve_network(pdeme_plan *plan, const pdeme_study *study,
                                        pdeme_error *err);

/* Refuses more links, or more migrants on them, than a run can carry. */
pdeme_status pdeme_plan_check_traffic(const pdeme_plan *plan, const pdeme_study *study,
                                      pdeme_error *err);

#endif
