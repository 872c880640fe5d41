#include "network.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static bool precedes(network_link first, network_link second)
{
    return first.to != second.to ? first.to < second.to : first.from < second.from;
}

static size_t place_of(const network *net, network_link link)
{
    size_t place = 0;
    while (place < net->count && precedes(net->links[place], link)) {
        place++;
    }
    return place;
}

static bool is_at(const network *net, size_t place, network_link link)
{
    return place < net->count && !precedes(link, net->links[place]);
}

static bool is_valid(network_link link)
{
    return link.from < link.to && link.to >= FIRST_HIDDEN;
}

static void insert(network *net, network_link link)
{
    const size_t place = place_of(net, link);
    if (is_valid(link) && net->count < MOST_LINKS && !is_at(net, place, link)) {
        memmove(&net->links[place + 1], &net->links[place], (net->count++ - place) * sizeof link);
        net->links[place] = link;
    }
}

static network_link take_any(network *net, pdeme_random *random)
{
    const size_t place = random->below(random, (uint32_t)net->count);
    const network_link link = net->links[place];
    memmove(&net->links[place], &net->links[place + 1], (--net->count - place) * sizeof link);
    return link;
}

static uint16_t any_node(const network *net, pdeme_random *random)
{
    const uint32_t pick = random->below(random, FIRST_HIDDEN + (uint32_t)net->count);
    return pick < FIRST_HIDDEN ? (uint16_t)pick : net->links[pick - FIRST_HIDDEN].to;
}

static void add_link(network *net, pdeme_random *random)
{
    const uint16_t one = any_node(net, random);
    const uint16_t other = any_node(net, random);
    const float weight = (float)(0.3 * random->normal(random));
    insert(net, (network_link){one < other ? one : other, one < other ? other : one, weight});
}

/* The new node bypasses a link, which stays, and may hear one more node. */
static void add_node(network *net, pdeme_random *random)
{
    const network_link old = net->links[random->below(random, (uint32_t)net->count)];
    const uint32_t lowest = old.from < FIRST_HIDDEN ? FIRST_HIDDEN : old.from + 1U;
    if (lowest < old.to && net->count + 3 <= MOST_LINKS) {
        const uint16_t node = (uint16_t)(lowest + random->below(random, old.to - lowest));
        const uint16_t second = any_node(net, random);
        insert(net, (network_link){second, node, (float)random->normal(random)});
        insert(net, (network_link){old.from, node, (float)random->normal(random)});
        insert(net, (network_link){node, old.to, (float)(0.3 * random->normal(random))});
    }
}

static void mutate(void *context, void *genome, pdeme_random *random)
{
    (void)context;
    network *net = genome;
    const double draw = random->unit(random);
    if (draw < 0.15) {
        add_node(net, random);
    } else if (draw < 0.45) {
        add_link(net, random);
    } else if (draw < 0.55 && net->count > 1) {
        take_any(net, random);
    }
    const double step = 1.0 / (1U << random->below(random, 6));
    for (size_t i = 0; i < net->count; i++) {
        if (random->below(random, (uint32_t)net->count) < 2) {
            net->links[i].weight += (float)(step * random->normal(random));
        }
    }
}

/* Each child keeps one parent's topology. A link that both have may swap its weights. */
static void cross(void *context, void *first, void *second, pdeme_random *random)
{
    (void)context;
    network *one = first;
    network *other = second;
    for (size_t i = 0; i < one->count; i++) {
        const network_link link = one->links[i];
        const size_t place = place_of(other, link);
        if (is_at(other, place, link) && random->below(random, 2)) {
            one->links[i] = other->links[place];
            other->links[place] = link;
        }
    }
}

static void *create(void *context, pdeme_random *random)
{
    (void)context;
    network *net = calloc(1, sizeof *net);
    if (net) {
        const uint16_t input = any_node(net, random);
        insert(net, (network_link){input, OUTPUT, (float)random->normal(random)});
    }
    return net;
}

static void destroy(void *context, void *genome)
{
    (void)context;
    free(genome);
}

static size_t pack(void *context, const void *genome, void *bytes, size_t room)
{
    (void)context;
    const network *net = genome;
    const size_t size = net->count * sizeof(network_link);
    if (size <= room) {
        memcpy(bytes, net->links, size);
    }
    return size;
}

/* A starting design comes from a file, so the bytes may be anything. */
static void *unpack(void *context, const void *bytes, size_t size)
{
    (void)context;
    const network_link *links = bytes;
    const size_t count = size / sizeof *links;
    bool is_network = size % sizeof *links == 0 && count >= 1 && count <= MOST_LINKS;
    for (size_t i = 0; is_network && i < count; i++) {
        is_network = is_valid(links[i]) && (i == 0 || precedes(links[i - 1], links[i]));
    }
    network *net = is_network ? malloc(sizeof *net) : NULL;
    if (net) {
        net->count = count;
        memcpy(net->links, links, size);
    }
    return net;
}

const pdeme_genome_type network_genome = {.create = create,
                                          .destroy = destroy,
                                          .mutate = mutate,
                                          .cross = cross,
                                          .pack = pack,
                                          .unpack = unpack};

double network_output(const network *net, double first, double second)
{
    const double inputs[FIRST_HIDDEN] = {
        [BIAS] = 1, [FIRST_INPUT] = first, [SECOND_INPUT] = second};
    double signals[MOST_LINKS];
    double output = 0;
    for (size_t i = 0; i < net->count; i++) {
        const network_link link = net->links[i];
        double sum = 0;
        for (size_t earlier = 0; earlier < i && net->links[earlier].to <= link.from; earlier++) {
            sum += net->links[earlier].to == link.from ? signals[earlier] : 0;
        }
        const double value = link.from < FIRST_HIDDEN ? inputs[link.from] : sum > 0 ? sum : 0;
        signals[i] = link.weight * value;
        output += link.to == OUTPUT ? signals[i] : 0;
    }
    return output;
}

size_t network_hidden_count(const network *net)
{
    size_t count = 0;
    for (size_t i = 0; i < net->count; i++) {
        const uint16_t node = net->links[i].to;
        count += node != OUTPUT && (i == 0 || net->links[i - 1].to != node);
    }
    return count;
}
