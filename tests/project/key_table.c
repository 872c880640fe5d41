/* Prints the table of keys in docs/study.md. */
#include "command/catalogue.h"

#include <polydeme/study.h>

#include <stdio.h>

int main(void)
{
    puts("| key | default | takes | meaning |\n|---|---|---|---|");
    const pdeme_key *key = NULL;
    for (size_t i = 0; (key = pdeme_key_at(i)); i++) {
        char values[512];
        pdeme_key_describe_values(key, values, sizeof values);
        const char *tick = key->initial ? "`" : "";
        printf("| `%s` | %s%s%s | %s | %s |\n", key->name, tick, key->initial ? key->initial : "",
               tick, values, key->help);
    }
    return 0;
}
