// Clang leaves the launch of a kernel template unresolved if an argument has an
// error, as it does when its type is from an absent library. The template
// arguments that are spelt, and the other arguments, often suffice.

#ifndef WARPLINT_PARSE_BROKENLAUNCHES_H
#define WARPLINT_PARSE_BROKENLAUNCHES_H

#include <vector>

namespace clang {
class CUDAKernelCallExpr;
class FunctionDecl;
class Sema;
} // namespace clang

namespace warplint {

/// Makes the launch name that instantiation.
void retarget(clang::CUDAKernelCallExpr &Launch, clang::FunctionDecl &Instance);

/// Resolves those in one function. Gives the kernels that they now name, which
/// may have yet to be instantiated.
std::vector<clang::FunctionDecl *>
resolveBrokenLaunches(clang::Sema &Actions, const clang::FunctionDecl &Host);

} // namespace warplint

#endif
