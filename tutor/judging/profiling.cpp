#include "tutor/judging/profiling.hpp"

#include "tutor/judging/speed/tiling.hpp"

namespace tutor {

ProfiledCase profile_case(const Program& program, const Spec& spec) {
  std::optional<Tiling> tiling;
  if (spec.timed) {
    tiling.emplace(*spec.timed, profiled_side);
  }
  const Case test = tiling          ? tiling->model()
                    : spec.workload ? spec.workload(Scale::profile).test
                                    : spec.demo;
  return {test.name(), run_modelled([&](const SimulatorSetup& setup) {
            const TemporaryFolder folder = program.make_folder();
            test.write_inputs(folder.path());
            if (tiling) {
              tiling->write_input(folder.path() / test.inputs[0].name);
            }
            Conditions conditions;
            conditions.simulated = setup;
            return program.run(test.arguments(), folder.path(), conditions);
          })};
}

}  // namespace tutor
