// The one header of LLVM's that Oclgrind's headers include, and only for a name. With this in its
// place, the plugin builds without LLVM's development files.
#pragma once

namespace llvm {
class StringRef;
}
