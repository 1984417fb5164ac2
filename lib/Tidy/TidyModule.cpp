// Registers the checks with whichever clang-tidy this file is loaded or linked
// into.

#include "Tidy/TidyChecks.h"
#include "clang-tidy/ClangTidyModule.h"
#include "llvm/Config/llvm-config.h"
#if LLVM_VERSION_MAJOR < 22
#include "clang-tidy/ClangTidyModuleRegistry.h"
#endif

namespace {

class WarplintModule : public clang::tidy::ClangTidyModule {
public:
  void
  addCheckFactories(clang::tidy::ClangTidyCheckFactories &Factories) override {
    warplint::registerTidyChecks(Factories);
  }
};

const clang::tidy::ClangTidyModuleRegistry::Add<WarplintModule>
    Registration("warplint-module", "Finds warp-synchronous misuse in CUDA.");

} // namespace
