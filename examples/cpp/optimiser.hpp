// Ask and tell in C++: the handles free themselves, and a failure is an exception.
#ifndef OPTIMISER_HPP
#define OPTIMISER_HPP

#include <polydeme/polydeme.h>

#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

// Calls a function of the library, whose last parameter is always the error.
template <typename Function, typename... Arguments>
void call(Function function, Arguments... arguments)
{
    pdeme_error err;
    if (function(arguments..., &err) != PDEME_OK) {
        throw std::runtime_error(err.message);
    }
}

template <typename T> using Owned = std::unique_ptr<T, void (*)(T *)>;

template <typename T, typename Function, typename... Arguments>
Owned<T> own(void (*destroy)(T *), Function create, Arguments... arguments)
{
    T *handle = nullptr;
    call(create, arguments..., &handle);
    return {handle, destroy};
}

using Settings = std::vector<std::pair<std::string, std::string>>;

class Optimiser
{
  public:
    explicit Optimiser(const Settings &settings) : run(start(settings))
    {
    }

    // Null if there is nothing to evaluate until more is told, or if the run has ended.
    pdeme_candidate *ask()
    {
        pdeme_candidate *candidate = nullptr;
        call(pdeme_run_ask, run.get(), &candidate);
        return candidate;
    }

    void tell(pdeme_candidate *candidate)
    {
        call(pdeme_run_tell, run.get(), candidate);
    }

    bool has_ended() const
    {
        return pdeme_run_has_ended(run.get());
    }

    // One field of each design on the front.
    std::vector<std::vector<double>> front(pdeme_field field) const
    {
        const pdeme_population *members = pdeme_run_front(run.get());
        std::vector<std::vector<double>> rows;
        for (size_t i = 0; i < pdeme_population_size(members); i++) {
            const double *values = pdeme_population_values(members, i, field);
            rows.emplace_back(values, values + pdeme_population_width(members, field));
        }
        return rows;
    }

  private:
    static Owned<pdeme_run> start(const Settings &settings)
    {
        const auto study = own(pdeme_study_destroy, pdeme_study_create);
        for (const auto &setting : settings) {
            call(pdeme_study_set, study.get(), setting.first.c_str(), setting.second.c_str());
        }
        return own(pdeme_run_destroy, pdeme_run_embed, study.get(), nullptr, nullptr, nullptr);
    }

    Owned<pdeme_run> run;
};

#endif
