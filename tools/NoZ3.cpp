// Keeps Z3 out of static programs. Debian's LLVM offers it to Clang's static
// analyser, which clang-tidy contains, but has it only as a shared library.

#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/SMTAPI.h"

llvm::SMTSolverRef llvm::CreateZ3Solver() {
  report_fatal_error("this build has no Z3", /*gen_crash_diag=*/false);
}

// The analyser wants this too, from the same member of LLVM's archive.
void llvm::SMTSolver::dump() const { print(errs()); }
