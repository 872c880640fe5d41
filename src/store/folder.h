/* Getting a folder that no other run has. */
#ifndef PDEME_STORE_FOLDER_H
#define PDEME_STORE_FOLDER_H

#include <polydeme/base.h>

#define PDEME_LOGS "logs"

/* Takes a folder that is new or empty. Of two jobs that try at once, one is refused. */
pdeme_status pdeme_folder_claim(const char *folder, pdeme_error *err);

/* Gives up the claim: removes the file `name`, and logs/ if that is empty. */
void pdeme_folder_vacate(const char *folder, const char *name);

/* Makes the folders that lead to `path`, which is changed on the way and then restored. */
pdeme_status pdeme_folder_make_parents(char *path, pdeme_error *err);

#endif
