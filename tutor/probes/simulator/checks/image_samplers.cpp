// Finds the image reads that section 6.12.14 of OpenCL 1.2 leaves undefined for their sampler.
#include <algorithm>
#include <set>

#include "tutor/probes/simulator/checks/check.hpp"

namespace tutor::simulator {
namespace {

// Empty if the sampler suits the coordinates.
std::string objection(bool at_integers, std::uint64_t sampler) {
  const bool is_linear = (sampler & CLK_FILTER_LINEAR) != 0;
  const bool is_normalised = (sampler & CLK_NORMALIZED_COORDS_TRUE) != 0;
  const bool repeats = (sampler & CLK_ADDRESS_MASK) >= CLK_ADDRESS_REPEAT;
  if (at_integers && (is_linear || is_normalised)) {
    return std::string("These coordinates are integers, but the sampler is ") +
           (is_linear ? "linear" : "for normalised ones");
  }
  return repeats && !is_normalised ? "The sampler repeats, but its coordinates are not normalised"
                                   : "";
}

// Of an image with one or two dimensions, and coordinates that are not normalised.
bool lies_outside(const WorkItem& item, Value call) {
  const oclgrind::Image* image = nullptr;
  std::memcpy(&image, item.getOperand(LLVMGetOperand(call, 0)).data, sizeof(void*));
  const TypedValue place = item.getOperand(LLVMGetOperand(call, 2));
  const bool is_integer = element_kind(LLVMGetOperand(call, 2)) == TypeKind::integer;
  for (unsigned axis = 0; axis < std::min(place.num, 2U); ++axis) {
    const double at = is_integer ? static_cast<double>(place.getSInt(axis)) : place.getFloat(axis);
    if (at < 0 ||
        at >= static_cast<double>(axis == 0 ? image->desc.image_width : image->desc.image_height)) {
      return true;
    }
  }
  return false;
}

class ImageSamplerCheck : public Check {
 public:
  using Check::Check;

  void instructionExecuted(const WorkItem* item, const llvm::Instruction* instruction,
                           const TypedValue&) override {
    constexpr int with_sampler = 4;  // The image, the sampler, the coordinates and the function.
    const Value call = as_value(instruction);
    if (opcode(call) != Opcode::call || LLVMGetNumOperands(call) != with_sampler) {
      return;
    }
    const std::string function = called_name(call);
    if (function.rfind("read_image", 0) != 0 || called_helper(call) != nullptr) {
      return;
    }
    // To Oclgrind, a sampler is the address of an LLVM constant.
    Value sampler = nullptr;
    std::memcpy(&sampler, item->getOperand(LLVMGetOperand(call, 1)).data, sizeof(sampler));
    const std::uint64_t flags = LLVMConstIntGetZExtValue(sampler);
    const bool blends_integers = (flags & CLK_FILTER_LINEAR) != 0 && function != "read_imagef";
    const bool has_no_border = (flags & (CLK_ADDRESS_MASK | CLK_NORMALIZED_COORDS_TRUE)) == 0;
    std::string clause =
        blends_integers
            ? function + " is used with a linear sampler"
            : objection(element_kind(LLVMGetOperand(call, 2)) == TypeKind::integer, flags);
    if (clause.empty() && has_no_border && lies_outside(*item, call)) {
      clause = "This reads outside the image, and the sampler's addressing mode is none";
    }
    if (!clause.empty() && reported_.insert(call).second) {
      report(event::SamplerMisuse{site(call), blends_integers, clause});
    }
  }

 private:
  std::set<Value> reported_;
};

}  // namespace

std::unique_ptr<oclgrind::Plugin> make_image_sampler_check(const oclgrind::Context* context) {
  return std::make_unique<ImageSamplerCheck>(context);
}

}  // namespace tutor::simulator
