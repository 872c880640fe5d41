// Ranking and exact hypervolume beside pagmo's, on the same points. Prints a Markdown table, and
// exits with 1 if a target is missed or the answers differ.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic" // C has compound literals
extern "C" {
#include "operators/hypervolume.h"
#include "operators/ranking.h"
}
#pragma GCC diagnostic pop

#include <pagmo/utils/hypervolume.hpp>
#include <pagmo/utils/multi_objective.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <functional>
#include <iostream>
#include <memory>
#include <random>
#include <stdexcept>
#include <vector>

namespace
{

// Each side takes the sets in turn, so that no branch predictor can learn one.
constexpr size_t set_count = 3;
constexpr size_t rounds = 2;
constexpr double least_ms_per_round = 250.0;

// The same points, in the form that each side takes.
struct sample {
    std::vector<double> flat;
    std::vector<pagmo::vector_double> rows;
};

pdeme_points points_of(const sample &set)
{
    return {set.flat.data(), set.rows.size(), set.rows[0].size()};
}

// Uniform in the unit cube, or on the positive part of the unit sphere.
sample draw(std::mt19937_64 &rng, size_t count, size_t dimensions, bool on_sphere)
{
    std::uniform_real_distribution<double> uniform;
    std::normal_distribution<double> normal;
    sample drawn{{}, std::vector<pagmo::vector_double>(count, pagmo::vector_double(dimensions))};
    for (pagmo::vector_double &row : drawn.rows) {
        double square = 0.0;
        for (double &value : row) {
            value = on_sphere ? std::fabs(normal(rng)) : uniform(rng);
            square += value * value;
        }
        for (double &value : row) {
            value /= on_sphere ? std::sqrt(square) : 1.0;
            drawn.flat.push_back(value);
        }
    }
    return drawn;
}

using kernel = std::function<void(size_t set)>;

double cpu_ms()
{
    return 1000.0 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

// The mean CPU time of a call, in the fastest pass over the sets.
double least_ms(const kernel &call)
{
    double least = INFINITY;
    const double start = cpu_ms();
    do {
        const double before = cpu_ms();
        for (size_t set = 0; set < set_count; set++) {
            call(set);
        }
        least = std::min(least, (cpu_ms() - before) / set_count);
    } while (cpu_ms() - start < least_ms_per_round);
    return least;
}

struct outcome {
    double our_ms = INFINITY;
    double pagmo_ms = INFINITY;
    bool agrees = true;
};

outcome race(const kernel &ours, const kernel &theirs)
{
    outcome result;
    for (size_t round = 0; round < rounds; round++) {
        result.our_ms = std::min(result.our_ms, least_ms(ours));
        result.pagmo_ms = std::min(result.pagmo_ms, least_ms(theirs));
    }
    return result;
}

outcome race_ranking(const std::vector<sample> &sets)
{
    pdeme_ranking ranking;
    const std::unique_ptr<pdeme_ranking, void (*)(pdeme_ranking *)> owner(&ranking,
                                                                          pdeme_ranking_release);
    if (!pdeme_ranking_init(&ranking, sets[0].rows.size())) {
        throw std::bad_alloc();
    }
    std::vector<std::vector<pagmo::pop_size_t>> theirs(set_count);
    const kernel rank = [&](size_t set) { pdeme_rank(&ranking, points_of(sets[set]), nullptr); };
    outcome result = race(rank, [&](size_t set) {
        theirs[set] = std::get<3>(pagmo::fast_non_dominated_sorting(sets[set].rows));
    });
    for (size_t set = 0; set < set_count; set++) {
        rank(set);
        result.agrees &= std::equal(theirs[set].begin(), theirs[set].end(), ranking.rank);
    }
    return result;
}

// pagmo is spared its check of the points, and its copy of them into the object.
outcome race_hypervolume(const std::vector<sample> &sets)
{
    const pagmo::vector_double reference(sets[0].rows[0].size(), 1.1);
    std::vector<pagmo::hypervolume> fronts;
    fronts.reserve(set_count);
    for (const sample &set : sets) {
        fronts.emplace_back(set.rows, false);
    }
    std::vector<double> ours(set_count);
    std::vector<double> theirs(set_count);
    outcome result = race(
        [&](size_t set) {
            if (!pdeme_hypervolume(points_of(sets[set]), reference.data(), &ours[set])) {
                throw std::bad_alloc();
            }
        },
        [&](size_t set) { theirs[set] = fronts[set].compute(reference); });
    for (size_t set = 0; set < set_count; set++) {
        result.agrees &= std::fabs(ours[set] - theirs[set]) <= 1e-11 * theirs[set];
    }
    return result;
}

struct trial {
    bool is_ranking;
    size_t count;
    size_t dimensions;
    double target;
};

constexpr trial trials[] = {
    {true, 10000, 2, 2400.0}, {true, 10000, 3, 200.0}, {true, 10000, 5, 50.0},
    {false, 10000, 3, 1.2},   {false, 1000, 4, 20.0},  {false, 200, 6, 1.2},
};

// Prints a row. Returns whether all is well.
bool run(const trial &row, std::mt19937_64 &rng)
{
    std::vector<sample> sets;
    for (size_t set = 0; set < set_count; set++) {
        sets.push_back(draw(rng, row.count, row.dimensions, !row.is_ranking));
    }
    const outcome result = row.is_ranking ? race_ranking(sets) : race_hypervolume(sets);
    const double ratio = result.pagmo_ms / result.our_ms;
    const bool is_met = ratio >= row.target;
    std::printf("| %s | %zu | %zu | %.3f | %.2f | %.1f | %g%s%s |\n",
                row.is_ranking ? "ranking, uniform" : "hypervolume, sphere", row.count,
                row.dimensions, result.our_ms, result.pagmo_ms, ratio, row.target,
                is_met ? "" : ", MISSED", result.agrees ? "" : ", ANSWERS DIFFER");
    std::fflush(stdout);
    return is_met && result.agrees;
}

} // namespace

int main()
try {
    std::puts("| kernel | points | objectives | ours, ms | pagmo, ms | times faster | target |");
    std::puts("|---|---|---|---|---|---|---|");
    std::mt19937_64 rng(1);
    bool is_well = true;
    for (const trial &row : trials) {
        is_well &= run(row, rng);
    }
    return is_well ? 0 : 1;
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
