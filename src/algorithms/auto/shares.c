#include "src/algorithms/auto/shares.h"

static const double dealt_evenly = 0.3;
static const double weight_of_news = 0.4;

size_t pdeme_shares_pick(const pdeme_shares *shares, double place)
{
    double count = 0.0;
    double total = 0.0;
    for (size_t rival = 0; rival < PDEME_MOST_RIVALS; rival++) {
        count += shares->competes[rival];
        total += shares->competes[rival] ? shares->records[rival] : 0.0;
    }
    size_t picked = 0;
    for (size_t rival = 0; rival < PDEME_MOST_RIVALS && place >= 0.0; rival++) {
        if (shares->competes[rival]) {
            const double earned = total > 0.0 ? shares->records[rival] / total : 1.0 / count;
            place -= dealt_evenly / count + (1.0 - dealt_evenly) * earned;
            picked = rival;
        }
    }
    return picked;
}

void pdeme_shares_credit(pdeme_shares *shares, size_t rival, double gain)
{
    shares->children[rival]++;
    shares->gains[rival] += gain;
}

void pdeme_shares_close(pdeme_shares *shares)
{
    for (size_t rival = 0; rival < PDEME_MOST_RIVALS; rival++) {
        if (shares->children[rival] > 0.0) {
            const double mean = shares->gains[rival] / shares->children[rival];
            shares->records[rival] += weight_of_news * (mean - shares->records[rival]);
        }
        shares->children[rival] = shares->gains[rival] = 0.0;
    }
}
