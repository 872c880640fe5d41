// One of pagmo's algorithms. Prints the CPU seconds per offspring of the generations alone, so
// pagmo is charged for no start-up and no output.
#include <pagmo/algorithm.hpp>
#include <pagmo/algorithms/cmaes.hpp>
#include <pagmo/algorithms/de.hpp>
#include <pagmo/algorithms/moead.hpp>
#include <pagmo/algorithms/nsga2.hpp>
#include <pagmo/population.hpp>
#include <pagmo/problem.hpp>
#include <pagmo/problems/dtlz.hpp>
#include <pagmo/problems/rosenbrock.hpp>
#include <pagmo/problems/zdt.hpp>

#include <ctime>
#include <iostream>
#include <map>
#include <string>

// NSGA-II and DE have Polydeme's operators. No tolerance ends a run early.
static pagmo::algorithm algorithm_of(const std::string &name, unsigned generations,
                                     double variables)
{
    const unsigned rand_1_bin = 7;
    const std::map<std::string, pagmo::algorithm> algorithms = {
        {"nsga2", pagmo::algorithm(pagmo::nsga2(generations, 0.9, 15.0, 1.0 / variables, 20.0))},
        {"moead", pagmo::algorithm(pagmo::moead(generations))},
        {"gde3", pagmo::algorithm(pagmo::de(generations, 0.5, 0.3, rand_1_bin, 0, 0))},
        {"cmaes", pagmo::algorithm(pagmo::cmaes(generations, -1, -1, -1, -1, 0.3, 0, 0))},
    };
    return algorithms.at(name);
}

int main(int argc, char **argv)
try {
    if (argc != 5) {
        std::cerr << "usage: pagmo_run ALGORITHM PROBLEM POPULATION GENERATIONS\n";
        return 2;
    }
    const std::map<std::string, pagmo::problem> problems = {
        {"zdt1", pagmo::problem(pagmo::zdt(1, 30))},
        {"dtlz2", pagmo::problem(pagmo::dtlz(2, 12, 3))},
        {"rosenbrock", pagmo::problem(pagmo::rosenbrock(30))},
    };
    const unsigned seed = 1;
    const pagmo::population start(problems.at(argv[2]), std::stoul(argv[3]), seed);
    pagmo::algorithm algorithm = algorithm_of(argv[1], static_cast<unsigned>(std::stoul(argv[4])),
                                              static_cast<double>(start.get_problem().get_nx()));
    algorithm.set_seed(seed);
    const std::clock_t before = std::clock();
    const pagmo::population end = algorithm.evolve(start);
    const double seconds = static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
    std::cout << seconds / static_cast<double>(end.get_problem().get_fevals() - start.size())
              << '\n';
    return 0;
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
