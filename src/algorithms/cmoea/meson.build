core_sources += files('bins.c', 'cmoea.c', 'contest.c', 'subtasks.c')
