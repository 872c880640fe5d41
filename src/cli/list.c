/* polydeme list */
#include "command/catalogue.h"
#include "help.h"

#include <string.h>
#include <strings.h>

typedef struct listing {
    const char *wanted; /* a group, or NULL for all */
    char key[64];       /* of the last offer; empty before the first */
} listing;

static void print_offer(void *context, const pdeme_offer *offer)
{
    listing *self = context;
    if (self->wanted && strcasecmp(self->wanted, offer->group) != 0) {
        return;
    }
    if (strcmp(self->key, offer->key) != 0) {
        printf("%s%s, for %s:\n", *self->key ? "\n" : "", offer->group, offer->key);
        snprintf(self->key, sizeof self->key, "%s", offer->key);
    }
    print_entry(stdout, offer->name, offer->summary);
    if (*offer->keys) {
        char text[1024];
        snprintf(text, sizeof text, "Keys: %s", offer->keys);
        print_entry(stdout, "", text);
    }
}

static pdeme_status list(const options *given, pdeme_error *err)
{
    listing self = {given->operands[0]};
    pdeme_catalogue_visit(print_offer, &self);
    if (self.wanted && !*self.key) {
        return REFUSE(err, "list knows algorithms, problems, operators and topologies, not \"%s\"",
                      self.wanted);
    }
    puts("\npolydeme run --help explains each key.");
    return PDEME_OK;
}

static pdeme_status perform(const options *given, pdeme_comm *comm, pdeme_error *err)
{
    return share_status(comm, pdeme_comm_rank(comm) == 0 ? list(given, err) : PDEME_OK, err);
}

const command list_command = {
    "list",
    "[algorithms|problems|operators|topologies]",
    {"a group"},
    "Lists the algorithms, problems, operators and topologies, with their keys.",
    0,
    perform,
    .needs_no_operand = true,
};
