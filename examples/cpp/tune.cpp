// Tunes the two gains of a servo for a small tracking error and little effort. Trials run on
// threads and are told as they finish, and the front is the same for any number of threads.
//
//     tune [THREADS]
#include "optimiser.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <future>
#include <iostream>
#include <list>

namespace
{

// A unit mass is sent one metre. Only ask() and tell() must stay on the main thread.
pdeme_candidate *simulate(pdeme_candidate *candidate)
{
    const double stiffness = candidate->variables[0];
    const double damping = candidate->variables[1];
    const double step = 0.001;
    double offset = 1;
    double speed = 0;
    double error = 0;
    double effort = 0;
    for (int i = 0; i < 20000; i++) {
        const double force = -stiffness * offset - damping * speed;
        speed += force * step;
        offset += speed * step;
        error += offset * offset * step;
        effort += force * force * step;
    }
    candidate->objectives[0] = error;
    candidate->objectives[1] = effort;
    if (std::abs(offset) + std::abs(speed) > 0.01) {
        candidate->failure = "the servo did not settle";
    }
    return candidate;
}

void optimise(Optimiser &optimiser, size_t threads)
{
    std::list<std::future<pdeme_candidate *>> trials;
    while (!optimiser.has_ended()) {
        pdeme_candidate *candidate = trials.size() < threads ? optimiser.ask() : nullptr;
        if (candidate) {
            trials.push_back(std::async(std::launch::async, simulate, candidate));
            continue;
        }
        const auto finished = std::find_if(trials.begin(), trials.end(), [](const auto &trial) {
            return trial.wait_for(std::chrono::microseconds(50)) == std::future_status::ready;
        });
        if (finished != trials.end()) {
            optimiser.tell(finished->get());
            trials.erase(finished);
        }
    }
}

} // namespace

int main(int argc, char **argv)
try {
    const size_t threads = argc > 1 ? static_cast<size_t>(std::max(1, std::atoi(argv[1]))) : 4;
    Optimiser optimiser({{"variables.stiffness", "real 0.5 20"},
                         {"variables.damping", "real 0 10"},
                         {"objectives.error", "minimize"},
                         {"objectives.effort", "minimize"},
                         {"algorithm.population", "20"},
                         {"stop.evaluations", "600"}});
    optimise(optimiser, threads);

    const auto gains = optimiser.front(PDEME_VARIABLES);
    const auto results = optimiser.front(PDEME_OBJECTIVES);
    std::cout << "stiffness,damping,error,effort\n";
    for (size_t i = 0; i < gains.size(); i++) {
        std::cout << gains[i][0] << ',' << gains[i][1] << ',' << results[i][0] << ','
                  << results[i][1] << '\n';
    }
} catch (const std::exception &failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
