// PoCL takes most of a second to read its built-in functions, in every process that builds a kernel
// which is not in its cache. Building many kernels in one process first pays that only once.
#pragma once

#include "tests/diagnoses/variant.hpp"
#include "tutor/running/settings.hpp"

namespace diagnoses {

// Builds each variant's kernel with the options that the solution gives it on its first case. A
// variant that uses others builds it for itself, as it would have.
void warm_up_driver(const tutor::Course& course, const tutor::Exercise& exercise,
                    const std::vector<Variant>& variants, const tutor::Settings& settings);

}  // namespace diagnoses
