/* Making and removing folders. */
#ifndef PDEME_STORE_FOLDER_H
#define PDEME_STORE_FOLDER_H

#include <polydeme/base.h>

#include <stdbool.h>

#define PDEME_LOGS "logs"

/* Takes a folder that is new or empty. Of two jobs that try at once, one is refused. With
 * `takes_remains` it may hold what a run makes before its first checkpoint is whole, and only a
 * lock then keeps two jobs apart. */
pdeme_status pdeme_folder_claim(const char *folder, bool takes_remains, pdeme_error *err);

/* A staged program runs in a copy that will be removed, so its relative folder is taken from where
 * it was launched. Returns a new string, or NULL if memory runs out. */
char *pdeme_folder_lasting(const char *folder);

/* Removes a file, or a folder that is empty. */
void pdeme_folder_remove(const char *folder, const char *name);

/* Removes a folder and all that it holds, read-only parts too, and follows no link. */
void pdeme_folder_erase(const char *folder);

/* Makes the folders that lead to `path`, which is changed on the way and then restored. */
pdeme_status pdeme_folder_make_parents(char *path, pdeme_error *err);

#endif
