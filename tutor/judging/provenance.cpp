#include "tutor/judging/provenance.hpp"

#include <map>

namespace tutor {
namespace {

// Whether the recorder's hash is that of the input, as floats or as 3 or 4 bytes for each pixel.
bool is_input(const Case& test, std::uint64_t hash) {
  const auto matches = [&](const auto& values) {
    return hash == protocol::contents_hash(values.data(), values.size() * sizeof(values[0]));
  };
  const Grid& input = test.input();
  return test.inputs[0].format->is_picture
             ? matches(to_picture(input, 4).bytes) || matches(to_picture(input, 3).bytes)
             : matches(to_array(input).values);
}

// The upload that held the result already, if all that came back from the device had gone there.
const Call* upload_of_result(const Trace& trace) {
  std::map<std::string, const Call*> uploads;
  const Call* upload = nullptr;
  for (const Call& call : trace.calls) {
    if (call.has("uploaded")) {
      uploads.emplace(call.text("uploaded"), &call);
    }
    if (call.is_download()) {
      const auto same = uploads.find(call.text("downloaded"));
      if (same == uploads.end()) {
        return nullptr;
      }
      upload = same->second;
    }
  }
  return upload;
}

}  // namespace

Findings find_missing_kernel(const Program& program, const Case& test, const Run& run) {
  const std::vector<std::string> task = {"The exercise is to compute it in a kernel."};
  const Call* launch = run.trace.last_launch();
  if (launch == nullptr) {
    return {{Kind::no_kernel,
             "no_launch",
             {program.sources().host.name, 0},
             "The result is right, but no kernel is launched.",
             task}};
  }
  if (const Call* upload = upload_of_result(run.trace)) {
    if (is_input(test, upload->number("uploaded"))) {
      return {{Kind::no_kernel, "kernel_only_copies", program.locate(*launch),
               "The device hands the input back unchanged, so the result is computed on the host.",
               task}};
    }
    return {{Kind::no_kernel, "result_uploaded", program.locate(*upload),
             "The data uploaded here is the result already; the device only hands it back.", task}};
  }
  Conditions without_kernels;
  without_kernels.skip_launches = true;
  if (program.run(test, without_kernels).gives(test.expect(test))) {
    return {{Kind::no_kernel, "launch_has_no_effect", program.locate(*launch),
             "The result is just as right when this launch is left out, so it does not come from "
             "the kernel.",
             task}};
  }
  return {};
}

}  // namespace tutor
