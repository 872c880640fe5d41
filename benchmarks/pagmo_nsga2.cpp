// pagmo's NSGA-II with Polydeme's default operators. Prints the CPU seconds per offspring of the
// generations alone, so pagmo is charged for no start-up and no output.
#include <pagmo/algorithms/nsga2.hpp>
#include <pagmo/population.hpp>
#include <pagmo/problem.hpp>
#include <pagmo/problems/dtlz.hpp>
#include <pagmo/problems/zdt.hpp>

#include <ctime>
#include <iostream>
#include <string>

static double seconds_per_offspring(const pagmo::problem &problem, unsigned size,
                                    unsigned generations)
{
    const unsigned seed = 1;
    const double mutation_rate = 1.0 / static_cast<double>(problem.get_nx());
    const pagmo::nsga2 algorithm(generations, 0.9, 15.0, mutation_rate, 20.0, seed);
    const pagmo::population start(problem, size, seed);
    const std::clock_t before = std::clock();
    const pagmo::population end = algorithm.evolve(start);
    const double seconds = static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
    return seconds / static_cast<double>(end.get_problem().get_fevals() - size);
}

int main(int argc, char **argv)
try {
    const std::string name = argc == 4 ? argv[1] : "";
    if (name != "zdt1" && name != "dtlz2") {
        std::cerr << "usage: pagmo_nsga2 zdt1|dtlz2 POPULATION GENERATIONS\n";
        return 2;
    }
    const pagmo::problem problem =
        name == "zdt1" ? pagmo::problem(pagmo::zdt(1, 30)) : pagmo::problem(pagmo::dtlz(2, 12, 3));
    std::cout << seconds_per_offspring(problem, static_cast<unsigned>(std::stoul(argv[2])),
                                       static_cast<unsigned>(std::stoul(argv[3])))
              << '\n';
    return 0;
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
